// Demangles C# names. A generated identifier is `<SOURCE>SUFFIX`, where SOURCE is the method that
// it came from, itself perhaps generated, and SUFFIX says what it is.
#include "report/symbols/csharp_demangle.h"

#include "util/command/memory.h"
#include "util/command/str.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAME = 4096,
    MAX_NESTING = 8
};

typedef enum {
    PLAIN,
    ENTRY_POINT,
    STATE_MACHINE,
    CLOSURE,
    LAMBDA,
    LOCAL_FUNCTION
} role;

typedef struct {
    role role;
    const char *source, *suffix, *end;
} generated_name;

const char *csharp_demangle_skip_brackets(const char *text)
{
    int depth = 0;
    for (const char *c = text; *text == '<' && *c; c++) {
        depth += (*c == '<') - (*c == '>');
        if (!depth)
            return c + 1;
    }
    return text;
}

static role role_of(const generated_name *name)
{
    const char *suffix = name->suffix;
    size_t length = (size_t)(name->end - suffix);
    if (name->source + 1 == suffix)
        return *suffix == 'c' && (length == 1 || str_starts_with(suffix, "c__")) ? CLOSURE : PLAIN;
    if (length == 1 && *suffix == '$')
        return ENTRY_POINT;
    if (*suffix == 'd' && (length == 1 || str_starts_with(suffix, "d__")))
        return STATE_MACHINE;
    if (str_starts_with(suffix, "b__"))
        return LAMBDA;
    return str_starts_with(suffix, "g__") && memchr(suffix, '|', length) ? LOCAL_FUNCTION : PLAIN;
}

static generated_name parse(const char *text)
{
    generated_name name = {
        .source = text + 1, .suffix = csharp_demangle_skip_brackets(text), .end = text};
    if (name.suffix == text)
        return name;
    name.end = name.suffix + strcspn(name.suffix, ".,()<>[]&* ");
    name.role = role_of(&name);
    return name;
}

static void write_suffix(FILE *out, const generated_name *name)
{
    if (name->role == LAMBDA) {
        // The last number counts the method's lambdas, and is unchanged by edits to other methods.
        const char *number = name->end;
        while (isdigit((unsigned char)number[-1]))
            number--;
        fprintf(out, ".lambda#%lu", strtoul(number, NULL, 10) + 1);
    } else if (name->role == LOCAL_FUNCTION) {
        const char *local = name->suffix + strlen("g__");
        fprintf(out, ".%.*s", (int)strcspn(local, "|"), local);
    }
}

static void write_generated(FILE *out, generated_name name)
{
    generated_name layers[MAX_NESTING] = {name};
    size_t count = 1;
    for (; count < MAX_NESTING; count++) {
        layers[count] = parse(name.source);
        if (layers[count].role == PLAIN || layers[count].end != name.suffix - 1)
            break;
        name = layers[count];
    }
    // In a type's name, the dots of an explicit interface implementation became dashes.
    for (const char *c = name.source; c < name.suffix - 1; c++)
        fputc(*c == '-' ? '.' : *c, out);
    while (count)
        write_suffix(out, &layers[--count]);
}

/// Past the parameter at `text` if it only carries a local function's captured variables.
static const char *skip_captures(const char *text)
{
    const char *c = text + (*text == ',' ? 2 : 0);
    if ((*text == ',' && text[1] != ' ') || !str_starts_with(c, "ref "))
        return text;
    while (*c && *c != ',' && *c != ')') {
        if (str_starts_with(c, "<>c__DisplayClass")) {
            c = csharp_demangle_skip_brackets(parse(c).end);
            return *c == ',' || *c == ')' ? c : text;
        }
        const char *after = csharp_demangle_skip_brackets(c);
        if (*c == '<' && after == c)
            break;
        c = after == c ? c + 1 : after;
    }
    return text;
}

/// Writes the generated identifier at `text`, and returns its end; `text` if there is none.
static const char *rewrite(FILE *out, const char *text)
{
    generated_name name = parse(text);
    if (name.role == PLAIN)
        return text;
    const char *after = csharp_demangle_skip_brackets(name.end);
    if (name.role == CLOSURE)
        return *after == '.' && parse(after + 1).role != PLAIN ? after + 1 : text;
    write_generated(out, name);
    if (name.role == STATE_MACHINE && strcmp(after, ".MoveNext()") == 0) {
        // The method's parameters are now fields, and are not in the name.
        fprintf(out, "%.*s(...)", (int)(after - name.end), name.end);
        return after + strlen(after);
    }
    return name.end;
}

char *csharp_demangle_name(const char *raw)
{
    if (!strchr(raw, '<') || strlen(raw) > MAX_NAME)
        return str_copy(raw);
    char *demangled = NULL;
    size_t size = 0;
    FILE *out = memory_check(open_memstream(&demangled, &size));
    for (const char *c = raw; *c;) {
        const char *next = c;
        if (c == raw || c[-1] == '.') {
            next = rewrite(out, c);
        } else if (*c == ',' || c[-1] == '(') {
            next = skip_captures(c);
            if (next != c && *c != ',') {
                for (const char *more; (more = skip_captures(next)) != next;)
                    next = more;
            }
        }
        if (next == c)
            fputc(*next++, out);
        c = next;
    }
    fclose(out);
    return memory_check(demangled);
}
