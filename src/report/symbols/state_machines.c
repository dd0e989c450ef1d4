// Reads the names that the three compilers give to state machines.
#include "report/symbols/state_machines.h"

#include "report/symbols/csharp_demangle.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>

#define MOVE_NEXT ".MoveNext()"
#define STARTUP_CODE "<StartupCode$" // F#'s class for the code of a file
#define DIGITS "0123456789"

enum {
    MAX_NAME = 4096
};

/// What follows the last dot of `name` that is outside brackets.
static const char *last_part(const char *name)
{
    const char *part = name;
    int depth = 0;
    for (const char *c = name; *c; c++) {
        depth += (*c == '<') - (*c == '>');
        if (*c == '.' && !depth)
            part = c + 1;
    }
    return part;
}

// VB$StateMachine_3_Load, or for a lambda, VB$StateMachine___Lambda$__3-0.
static char *visual_basic_method(const char *type)
{
    const char *part = last_part(type);
    if (!str_starts_with(part, "VB$StateMachine_"))
        return NULL;
    const char *name = part + strlen("VB$StateMachine_");
    name += strspn(name, DIGITS);
    return *name == '_' ? str_format("%.*s%s(...)", (int)(part - type), type, name + 1) : NULL;
}

// load@12, or load@12-1, and then any type parameters.
static char *fsharp_method(const char *type)
{
    const char *file = str_starts_with(type, STARTUP_CODE) ? strstr(type, ">.$") : NULL;
    type = file ? file + strlen(">.$") : type;
    const char *part = last_part(type), *at = strrchr(part, '@');
    if (!at || at == part || !strspn(at + 1, DIGITS))
        return NULL;
    const char *rest = at + 1 + strspn(at + 1, DIGITS "-");
    return !*rest || *rest == '<' ? str_format("%.*s%s(...)", (int)(at - type), type, rest) : NULL;
}

char *state_machine_method(const char *raw)
{
    if (!str_ends_with(raw, MOVE_NEXT) || strlen(raw) > MAX_NAME)
        return NULL;
    char *method = csharp_demangle_name(raw);
    if (str_ends_with(method, "(...)"))
        return method;
    free(method);
    char *type = str_prefix(raw, strlen(raw) - strlen(MOVE_NEXT));
    method = visual_basic_method(type);
    if (!method)
        method = fsharp_method(type);
    free(type);
    return method;
}

/// Takes the parameters and type arguments out of a method's name, in place.
static char *strip(char *name)
{
    char *to = name;
    int depth = 0;
    for (const char *c = name; *c && (*c != '(' || depth); c++) {
        depth += *c == '<';
        if (!depth)
            *to++ = *c;
        depth -= *c == '>' && depth;
    }
    *to = '\0';
    return name;
}

char *state_machine_bare_name(const char *raw)
{
    char *method = state_machine_method(raw);
    return strip(method ? method : csharp_demangle_name(raw));
}

bool state_machine_is_named_after(const char *move_next, const char *stub)
{
    char *method = str_prefix(stub, strcspn(stub, "("));
    const char *name = last_part(method);
    char *type = str_format("%.*s<%s>d", (int)(name - method), method, name);
    bool is_named = *name == '<' && str_starts_with(move_next, type);
    free(type);
    free(method);
    return is_named;
}

bool state_machine_is_started_by(const char *move_next, const char *stub)
{
    // An async iterator is started by other methods of its state machine.
    size_t type_length = (size_t)(last_part(move_next) - move_next);
    if (strncmp(move_next, stub, type_length) == 0 && str_ends_with(stub, "Async()"))
        return true;
    char *method = state_machine_bare_name(move_next), *caller = state_machine_bare_name(stub);
    // F# puts the state machine of a type's member outside the type: in its module, if it has one.
    bool is_apart = str_starts_with(move_next, STARTUP_CODE) ||
                    (strchr(move_next, '@') &&
                     strncmp(method, caller, (size_t)(last_part(method) - method)) == 0);
    bool starts =
        strcmp(is_apart ? last_part(method) : method, is_apart ? last_part(caller) : caller) == 0;
    free(caller);
    free(method);
    return starts;
}
