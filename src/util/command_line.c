// Finds the program's file, and the assembly or verb that the .NET host was given, in a command
// line.
#include "util/command_line.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *start;
    size_t length;
} word;

typedef struct {
    const char *next, *end;
    bool is_line; // spaces separate the words, and not NULs
} word_reader;

typedef struct {
    word file, target; // the target is the host's assembly or verb, or empty
} program;

static word take_word(word_reader *r)
{
    if (r->next >= r->end)
        return (word){r->end, 0};
    bool is_quoted = r->is_line && *r->next == '"';
    word w = {r->next + is_quoted, 0};
    const char *stop = memchr(w.start,
                              is_quoted    ? '"'
                              : r->is_line ? ' '
                                           : '\0',
                              (size_t)(r->end - w.start));
    if (!stop && (is_quoted || !r->is_line)) { // it was cut
        r->next = r->end;
        return w;
    }
    w.length = (size_t)((stop ? stop : r->end) - w.start);
    r->next = stop ? stop + 1 : r->end;
    while (r->is_line && r->next < r->end && *r->next == ' ')
        r->next++;
    return w;
}

static bool ends_with(word w, const char *text)
{
    size_t length = strlen(text);
    return w.length >= length && strncasecmp(w.start + w.length - length, text, length) == 0;
}

static bool is_among(word w, const char *const *words)
{
    while (*words && !(w.length == strlen(*words) && ends_with(w, *words)))
        words++;
    return *words != NULL;
}

static bool is_assembly(word w)
{
    return ends_with(w, ".dll") || ends_with(w, ".exe");
}

static word stem_of(word path)
{
    size_t start = path.length;
    while (start > 0 && path.start[start - 1] != '/' && path.start[start - 1] != '\\')
        start--;
    word name = {path.start + start, path.length - start};
    name.length -= is_assembly(name) ? strlen(".dll") : 0;
    return name;
}

// Whether `first` begins a path with a space in it, and is no tool's name. Those are in lower case
// and have no slash; `my app/App.dll` is told from `tool key a.dll` by the assembly coming next.
static bool begins_a_path(word first, word_reader rest)
{
    if (first.length == 0 || *first.start == '-')
        return false;
    if (memchr(first.start, '/', first.length) || *first.start < 'a' || *first.start > 'z')
        return true;
    word second = take_word(&rest);
    return is_assembly(second) && !strchr("/.-", *second.start) &&
           !memchr(second.start, '=', second.length);
}

// In a line with no quotes, a path with a space in it is several words. It goes on to the first
// word that ends like a file of the host's.
static word take_rest_of_path(word_reader *r, word path)
{
    while (!is_assembly(path) && !ends_with(path, ".cs") && r->next < r->end && *r->next != '-') {
        word more = take_word(r);
        path.length = (size_t)(more.start + more.length - path.start);
    }
    return path;
}

// `dotnet [exec] [--option value]... APP.dll`, or `dotnet VERB`.
static word find_target(word_reader *r)
{
    static const char *const exec[] = {"exec", NULL};
    static const char *const verbs[] = {"build", "clean",   "format",  "msbuild", "new",
                                        "pack",  "publish", "restore", "run",     "test",
                                        "tool",  "vstest",  "watch",   NULL};
    word w = take_word(r);
    if (is_among(w, verbs))
        return w;
    const char *first = w.start;
    if (is_among(w, exec))
        w = take_word(r);
    while (w.length > 2 && strncmp(w.start, "--", 2) == 0) {
        take_word(r);
        w = take_word(r);
    }
    if (r->is_line && (w.start != first || begins_a_path(w, *r)))
        w = take_rest_of_path(r, w);
    return is_assembly(w) && *w.start != '-' ? w : (word){"", 0};
}

static program find_program(word file, word_reader *arguments)
{
    static const char *const hosts[] = {"dotnet", "corerun", NULL};
    return (program){file, is_among(stem_of(file), hosts) ? find_target(arguments) : (word){"", 0}};
}

static program find_in_line(const char *line)
{
    word_reader r = {line, line + strlen(line), true};
    word file = take_word(&r);
    return find_program(file, &r);
}

static const char *quote_for(word w)
{
    return memchr(w.start, ' ', w.length) ? "\"" : "";
}

static const char *write_program(program p, char text[PROGRAM_TEXT_SIZE])
{
    // Cutting the end off a long path would lose the name.
    const size_t limit = PROGRAM_TEXT_SIZE / 2 - sizeof "\"\" ";
    for (word *w = &p.file; w; w = w == &p.file ? &p.target : NULL)
        if (w->length > limit)
            *w = (word){w->start + w->length - limit, limit};
    (void)snprintf(text, PROGRAM_TEXT_SIZE, "%s%.*s%s%s%s%.*s%s", quote_for(p.file),
                   (int)p.file.length, p.file.start, quote_for(p.file), p.target.length ? " " : "",
                   quote_for(p.target), (int)p.target.length, p.target.start, quote_for(p.target));
    return text;
}

const char *program_describe(const char *file, const char *arguments, size_t size,
                             char text[PROGRAM_TEXT_SIZE])
{
    word_reader r = {arguments, arguments + size, false};
    return write_program(find_program((word){file, strlen(file)}, &r), text);
}

const char *program_describe_line(const char *line, char text[PROGRAM_TEXT_SIZE])
{
    return write_program(find_in_line(line), text);
}

static const char *write_stem(word path, char text[PROGRAM_TEXT_SIZE])
{
    word name = stem_of(path);
    (void)snprintf(text, PROGRAM_TEXT_SIZE, "%.*s", (int)name.length, name.start);
    return text;
}

const char *program_name(const char *line, char text[PROGRAM_TEXT_SIZE])
{
    program p = find_in_line(line);
    return write_stem(is_assembly(p.target) ? p.target : p.file, text);
}

const char *program_file_name(const char *line, char text[PROGRAM_TEXT_SIZE])
{
    return write_stem(find_in_line(line).file, text);
}

const char *program_skip_name(const char *line)
{
    program p = find_in_line(line);
    word last = p.target.length ? p.target : p.file;
    return last.start + last.length;
}
