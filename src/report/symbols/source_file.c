// Reads source as the compiler did: UTF-8 or UTF-16, with any line endings.
#include "report/symbols/source_file.h"

#include "report/symbols/source_checksum.h"
#include "util/bytes.h"
#include "util/command/escape.h"
#include "util/command/file.h"
#include "util/command/gzip.h"
#include "util/command/memory.h"

#include <iconv.h>
#include <stdlib.h>

enum {
    MAX_LINE = 400
};

static void convert_utf16(source_file *source)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == (iconv_t)-1)
        return;
    size_t left = source->text.size;
    size_t space = 2 * left;
    char *from = (char *)source->text.data;
    char *to = source->converted = memory_new(space, 1);
    iconv(converter, &from, &left, &to, &space);
    iconv_close(converter);
    source->text = (byte_range){(uint8_t *)source->converted, (size_t)(to - source->converted)};
}

static bool open_embedded(source_file *source, byte_range embedded)
{
    uint32_t size = bytes_number(embedded, 0, 4);
    source->text = bytes_from(embedded, 4);
    if (size)
        source->text = source->inflated = inflate_bytes(source->text, size);
    return source->text.size;
}

static void find_file(source_file *source, const profile_document *document)
{
    byte_range checksum = {document->checksum, document->checksum_size};
    bool is_checked = checksum_is_known(checksum.size);
    bool moved = false;
    for (const char *rest = document->path; rest; rest = strpbrk(rest, "/\\"), moved = true) {
        rest += moved;
        char path[sizeof source->path];
        snprintf(path, sizeof path, "%s", rest);
        for (char *c = path; (c = strchr(c, '\\'));)
            *c = '/';
        byte_range file = file_map(path);
        bool is_good = file.data && (!is_checked || checksum_matches(checksum, file));
        if (is_good || (file.data && source->state == SOURCE_MISSING)) {
            memcpy(source->path, path, sizeof path);
            source->moved = moved;
            source->state = SOURCE_DIFFERENT;
        }
        if (is_good) {
            source->state = is_checked ? SOURCE_MATCHING : SOURCE_UNCHECKED;
            source->text = source->file = file;
            return;
        }
        file_unmap(file);
    }
}

source_file source_open(const profile_document *document)
{
    const char *extension = strrchr(document->path, '.');
    source_file source = {.next_line = 1, .is_csharp = extension && strcmp(extension, ".cs") == 0};
    if (open_embedded(&source, document->embedded))
        source.state = SOURCE_EMBEDDED;
    else
        find_file(&source, document);
    if (bytes_match(source.text, 0, "\xef\xbb\xbf", 3))
        source.text = bytes_from(source.text, 3);
    else if (bytes_match(source.text, 0, "\xff\xfe", 2) ||
             bytes_match(source.text, 0, "\xfe\xff", 2))
        convert_utf16(&source);
    return source;
}

void source_close(source_file *source)
{
    file_unmap(source->file);
    free((void *)source->inflated.data);
    free(source->converted);
}

// C# also ends a line at U+0085, U+2028 and U+2029, even in a comment.
static size_t line_ending_size(const source_file *source, size_t at)
{
    static const char *const endings[] = {"\r\n",     "\r",           "\n",
                                          "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    size_t count = source->is_csharp ? sizeof endings / sizeof *endings : 3;
    uint8_t first = source->text.data[at];
    for (size_t i = 0; (first < ' ' || first >= 0xc2) && i < count; i++)
        if (bytes_match(source->text, at, endings[i], strlen(endings[i])))
            return strlen(endings[i]);
    return 0;
}

bool source_read_line(source_file *source, uint32_t line, byte_range *text)
{
    for (; source->text.size && source->next_line <= line; source->next_line++) {
        byte_range rest = source->text;
        size_t size = 0;
        size_t ending = 0;
        while (size < rest.size && !(ending = line_ending_size(source, size)))
            size++;
        *text = (byte_range){rest.data, size};
        source->text = bytes_from(rest, size + ending);
    }
    return source->next_line > line;
}

void source_write_line(FILE *out, byte_range text)
{
    const char *at = (const char *)text.data;
    size_t left = text.size < MAX_LINE ? text.size : MAX_LINE;
    for (const char *tab; left && (tab = memchr(at, '\t', left)); at = tab + 1) {
        escape_write(out, at, (size_t)(tab - at));
        fputs("    ", out);
        left -= (size_t)(tab - at) + 1;
    }
    escape_write(out, at, left);
    fputc('\n', out);
}
