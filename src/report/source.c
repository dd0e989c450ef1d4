// Source as the compiler took it: UTF-8 or UTF-16, with any line endings.
#include "report/source.h"

#include "report/file.h"
#include "report/memory.h"
#include "report/symbols/bytes.h"
#include "report/text.h"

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
    size_t left = source->file.size;
    size_t room = 2 * left;
    char *from = (char *)source->file.data;
    char *to = source->converted = memory_new(room, 1);
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    source->text =
        (recording_bytes){(uint8_t *)source->converted, (size_t)(to - source->converted)};
}

source_file source_open(const char *path)
{
    source_file source = {.next_line = 1};
    for (const char *rest = path; rest && !source.file.data; rest = strpbrk(rest, "/\\")) {
        source.moved = rest != path || source.path[0];
        rest += source.moved;
        snprintf(source.path, sizeof source.path, "%s", rest);
        for (char *c = source.path; (c = strchr(c, '\\'));)
            *c = '/';
        source.file = file_map(source.path);
    }
    source.text = bytes_from(source.file, bytes_match(source.file, 0, "\xef\xbb\xbf", 3) ? 3 : 0);
    if (bytes_match(source.file, 0, "\xff\xfe", 2) || bytes_match(source.file, 0, "\xfe\xff", 2))
        convert_utf16(&source);
    return source;
}

void source_close(source_file *source)
{
    file_unmap(source->file);
    free(source->converted);
}

bool source_read_line(source_file *source, uint32_t line, recording_bytes *text)
{
    for (; source->text.size && source->next_line <= line; source->next_line++) {
        recording_bytes rest = source->text;
        size_t size = 0;
        while (size < rest.size && rest.data[size] != '\n' && rest.data[size] != '\r')
            size++;
        *text = (recording_bytes){rest.data, size};
        source->text = bytes_from(rest, size + (bytes_match(rest, size, "\r\n", 2) ? 2 : 1));
    }
    return source->next_line > line;
}

void source_write_line(FILE *out, recording_bytes text)
{
    const char *at = (const char *)text.data;
    size_t left = text.size < MAX_LINE ? text.size : MAX_LINE;
    for (const char *tab; left && (tab = memchr(at, '\t', left)); at = tab + 1) {
        text_write_safe(out, at, (size_t)(tab - at));
        fputs("    ", out);
        left -= (size_t)(tab - at) + 1;
    }
    text_write_safe(out, at, left);
    fputc('\n', out);
}
