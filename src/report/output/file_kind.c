// Recognises each output format by a part that its writer always writes.
#include "report/output/file_kind.h"

#include "recording/create.h"
#include "recording/reader.h"
#include "util/command/file.h"
#include "util/command/gzip.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WINDOW = 1 << 20, // how far from a file's start or end a format's mark may be
};

static byte_range head(byte_range bytes)
{
    return (byte_range){bytes.data, bytes.size < WINDOW ? bytes.size : WINDOW};
}

static byte_range tail(byte_range bytes)
{
    return bytes_from(bytes, bytes.size - head(bytes).size);
}

static bool starts_with(byte_range bytes, const char *text)
{
    return bytes_match(bytes, 0, text, strlen(text));
}

static bool holds(byte_range bytes, const char *text)
{
    return memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

// Removes the first line from `rest`, and returns it. With no line break, that is empty.
static byte_range take_line(byte_range *rest)
{
    const uint8_t *end = memchr(rest->data, '\n', rest->size);
    byte_range line = {rest->data, end ? (size_t)(end - rest->data) : 0};
    if (end)
        *rest = (byte_range){end + 1, rest->size - line.size - 1};
    return line;
}

static bool is_page(byte_range file)
{
    return starts_with(file, "<!doctype html>") && holds(head(file), "<title>cameo</title>") &&
           holds(head(file), "<script id=\"profile\" type=\"application/octet-stream\">");
}

static bool is_table(byte_range file)
{
    byte_range rest = head(file), first = take_line(&rest);
    if (starts_with(first, "before: "))
        return (holds(first, " samples") || holds(first, " objects")) &&
               starts_with(rest, "after:  ");
    return holds(first, " (pid ") &&
           (holds(first, "), recorded for ") || holds(first, "), attached for "));
}

static bool is_json(byte_range file)
{
    return starts_with(file, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
                             "\"exporter\":\"cameo\"") ||
           (starts_with(file, "{\"traceEvents\":[") &&
            holds(tail(file), "\"otherData\":{\"command\":"));
}

// Ours begins with the string table, and names its first mapping [.NET].
static bool is_pprof(byte_range file)
{
    if (!starts_with(file, "\x1f\x8b"))
        return false;
    byte_range plain = gzip_read(head(file), WINDOW);
    bool found = bytes_match(plain, 0, "\x32\x00", 2) && holds(plain, "\x32\x06[.NET]");
    free((void *)plain.data);
    return found;
}

static bool is_gcdump(byte_range file)
{
    const char *start = "!FastSerialization.1";
    return bytes_match(file, 4, start, strlen(start)) && holds(tail(file), "Written by cameo");
}

static bool ends_in_value(byte_range line)
{
    size_t at = line.size;
    while (at > 0 && isdigit(line.data[at - 1]))
        at--;
    return at > 1 && at < line.size && line.data[at - 1] == ' ';
}

// Looks for the "Type.Method(" of a managed frame.
static bool names_a_method(byte_range line)
{
    bool has_dot = false;
    for (size_t i = 1; i < line.size; i++) {
        if (line.data[i] == '(' && has_dot)
            return true;
        has_dot = line.data[i] == '.' || (has_dot && line.data[i] != ' ' && line.data[i] != ';');
    }
    return false;
}

// The format has no heading, and other profilers write it too. So besides its shape, the file
// needs a managed frame or cameo's mode.
static bool is_collapsed(byte_range file, bool is_private)
{
    bool is_ours = false;
    while (file.size > 0) {
        byte_range line = take_line(&file);
        if (!ends_in_value(line))
            return false;
        is_ours = is_ours || names_a_method(line) ||
                  (is_private && (holds(line, ";") || holds(line, "(") || starts_with(line, "[")));
    }
    return is_ours;
}

file_kind file_kind_of(byte_range contents, bool is_private)
{
    if (!contents.data || contents.size == 0)
        return FILE_KIND_NONE;
    if (recording_identify(contents.data, contents.size) != RECORDING_FOREIGN)
        return FILE_KIND_RECORDING;
    if (is_page(contents))
        return FILE_KIND_PAGE;
    if (is_table(contents) || is_json(contents) || is_pprof(contents) || is_gcdump(contents))
        return FILE_KIND_REPORT;
    return is_collapsed(contents, is_private) ? FILE_KIND_COLLAPSED : FILE_KIND_FOREIGN;
}

file_kind file_kind_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_KIND_NONE;
    if (!(status.st_mode & 0222))
        return FILE_KIND_READ_ONLY;
    int fd = file_open_regular(path);
    if (fd < 0)
        return FILE_KIND_FOREIGN;
    bool is_in_use = recording_is_in_use(fd);
    close(fd);
    if (is_in_use)
        return FILE_KIND_IN_USE;

    byte_range contents = file_map(path);
    file_kind kind = !contents.data && status.st_size > 0
                         ? FILE_KIND_FOREIGN
                         : file_kind_of(contents, (status.st_mode & 0777) == 0600);
    file_unmap(contents);
    return kind;
}

const char *file_kind_phrase(file_kind kind)
{
    static const char *const phrases[] = {
        [FILE_KIND_NONE] = "is empty",
        [FILE_KIND_RECORDING] = "is a recording",
        [FILE_KIND_PAGE] = "is a page",
        [FILE_KIND_REPORT] = "is a report",
        [FILE_KIND_COLLAPSED] = "is not an earlier output of this command in this format",
        [FILE_KIND_READ_ONLY] = "is read-only",
        [FILE_KIND_IN_USE] = "is still being written by another cameo",
        [FILE_KIND_FOREIGN] = "is not an earlier output of this command",
    };
    return phrases[kind];
}
