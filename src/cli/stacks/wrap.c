// Breaks a line between its phrases, or else between its words.
#include "cli/stacks/wrap.h"

#include "util/prefix.h"

#include <string.h>

enum {
    HANGING_INDENT = 4
};

// The space to break at, or `length` if there is none.
static size_t find_break(const char *line, size_t length, size_t room)
{
    static const char *const starts[] = {" at ", " in ", NULL};
    size_t word = 0, phrase = 0;
    for (size_t i = 1; length > room && i < length && (i <= room || !word); i++) {
        if (line[i] != ' ' || line[i - 1] == ' ')
            continue;
        word = i;
        if (line[i - 1] == ',' || str_starts_with_any(line + i, starts))
            phrase = i;
    }
    return phrase > room / 2 ? phrase : word ? word : length;
}

void stacks_wrap(FILE *out, const char *text, size_t width)
{
    while (*text) {
        size_t indent = strspn(text, " "), more = indent ? indent + HANGING_INDENT : 0;
        const char *end = text + strcspn(text, "\n");
        do {
            text += strspn(text, " ");
            size_t length = find_break(text, (size_t)(end - text), width - indent);
            fprintf(out, "%*s%.*s\n", (int)indent, "", (int)length, text);
            text += length;
            indent = more;
        } while (text < end);
        text += *text == '\n';
    }
}
