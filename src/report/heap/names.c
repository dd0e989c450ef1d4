// Rewrites the names that C# gives to closures, state machines and their fields.
#include "report/heap/names.h"

#include "report/model/sites.h"
#include "report/symbols/csharp_demangle.h"
#include "report/symbols/state_machines.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <strings.h>

#define NAME_ENDS ".,<>[]()*& "

enum {
    MAX_NAME = 4096
};

static const char *const keywords[][2] = {
    {"bool", "Boolean"},  {"byte", "Byte"},     {"sbyte", "SByte"},     {"char", "Char"},
    {"short", "Int16"},   {"ushort", "UInt16"}, {"int", "Int32"},       {"uint", "UInt32"},
    {"long", "Int64"},    {"ulong", "UInt64"},  {"nint", "IntPtr"},     {"nuint", "UIntPtr"},
    {"float", "Single"},  {"double", "Double"}, {"decimal", "Decimal"}, {"string", "String"},
    {"object", "Object"},
};

const char *heap_name_keyword(const char *name, size_t length)
{
    size_t prefix = strlen("System.");
    if (length > prefix && strncasecmp(name, "System.", prefix) == 0) {
        name += prefix;
        length -= prefix;
    }
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        for (size_t j = 0; j < 2; j++)
            if (strlen(keywords[i][j]) == length && strncasecmp(keywords[i][j], name, length) == 0)
                return keywords[i][0];
    return NULL;
}

/// Where the state machine is in the name of the task that holds one; or NULL.
static const char *boxed_machine(const char *raw)
{
    const char *box = str_starts_with(raw, "System.") ? strstr(raw, "StateMachineBox<") : NULL;
    bool is_whole = box && !*csharp_demangle_skip_brackets(strchr(box, '<'));
    return is_whole && str_starts_with(raw, "System.Runtime.CompilerServices.")
               ? strchr(box, '<') + 1
               : NULL;
}

static char *name_machine(const char *prefix, const char *type, size_t length)
{
    char *move_next = str_format("%.*s.MoveNext()", (int)length, type);
    char *method = state_machine_method(move_next);
    char *name =
        method ? str_format("%s %.*s", prefix, (int)(strlen(method) - strlen("(...)")), method)
               : NULL;
    free(method);
    free(move_next);
    return name;
}

char *heap_name_generated_type(const char *raw)
{
    if (strlen(raw) > MAX_NAME || str_ends_with(raw, "]"))
        return NULL;
    const char *machine = boxed_machine(raw);
    if (machine)
        return name_machine("async", machine, strlen(machine) - 1);
    int depth = 0;
    for (const char *c = raw; *c; c++) {
        depth += (*c == '<') - (*c == '>');
        const char *end = !depth && str_starts_with(c, ".<>c") ? c + strlen(".<>c") : NULL;
        if (end && !*csharp_demangle_skip_brackets(end + strcspn(end, ".<")))
            return str_format("closure in %.*s", (int)(c - raw), raw);
    }
    return name_machine("state machine of", raw, strlen(raw));
}

char *heap_name_short_type(const char *name)
{
    char *text = str_copy(name), *to = text;
    for (const char *c = name; *c;) {
        size_t length = strcspn(c, NAME_ENDS);
        bool is_qualifier = length && c[length] == '.' && !strchr(NAME_ENDS, c[length + 1]) &&
                            (to == text || strchr("<,( ", to[-1]));
        length += c[length] != '\0';
        if (!is_qualifier)
            to = mempcpy(to, c, length);
        c += length;
    }
    *to = '\0';
    return text;
}

/// If `part` starts with a field that the compiler named, writes it and returns its end.
static const char *rewrite_field(const char *part, char **to)
{
    static const char *const named[] = {"k__BackingField", "i__Field", "5__", "P", NULL};
    size_t length = *part == '<' ? strcspn(part + 1, "<>") : 0;
    if (*part != '<' || part[length + 1] != '>')
        return part;
    const char *suffix = part + length + 2;
    if (length && str_starts_with_any(suffix, named))
        *to = mempcpy(*to, part + 1, length);
    else if (!length && str_starts_with(suffix, "4__this"))
        *to = mempcpy(*to, "this", strlen("this"));
    else
        return part;
    return suffix + strcspn(suffix, ".");
}

char *heap_name_field(const char *raw)
{
    if (str_starts_with(raw, "StateMachine.")) // the task is named after it
        raw += strlen("StateMachine.");
    char *text = str_copy(raw), *to = text;
    for (const char *c = raw; *c;) {
        const char *next = c == raw || c[-1] == '.' ? rewrite_field(c, &to) : c;
        if (next == c)
            *to++ = *next++;
        c = next;
    }
    *to = '\0';
    return text;
}

bool heap_name_is_own(const char *raw)
{
    const char *machine = boxed_machine(raw), *name = machine ? machine : raw;
    size_t length = strcspn(name, NAME_ENDS);
    const char *keyword = heap_name_keyword(name, length);
    return *name && *name != '[' && !(keyword && strncmp(name, keyword, length) == 0) &&
           !str_starts_with(name, "Internal.") &&
           sites_is_own(&(profile_function){.name = name, .kind = PROFILE_MANAGED});
}
