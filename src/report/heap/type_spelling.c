// Reads a type's name by recursive descent. What it does not know is copied.
#include "report/heap/type_spelling.h"

#include "util/command/str.h"
#include "util/prefix.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LENGTH = 4096 // which bounds the recursion
};

typedef struct {
    const char *at;
    bool marks_values;
} reader;

static char *read_type(reader *r);

/// From an opening bracket to past its closing one.
static char *read_list(reader *r)
{
    char *list = NULL;
    do {
        r->at++;
        char *item = read_type(r);
        str_join(&list, ",", item);
        free(item);
    } while (*r->at == ',');
    r->at += *r->at != '\0';
    return list;
}

/// Reflection's argument with its assembly: [App.Order, App].
static char *read_qualified(reader *r)
{
    r->at++;
    char *type = read_type(r);
    r->at += strcspn(r->at, "]");
    r->at += *r->at != '\0';
    return type;
}

/// `name` with what comes next. Reflection's arguments go to `*generic`, where its `1 was.
static char *read_part(reader *r, const char *name, int *generic)
{
    const char *at = r->at;
    size_t rank = *at == '[' ? strspn(at + 1, ", ") : 0;
    bool is_array = *at == '[' && at[rank + 1] == ']';
    if (*at == '`') {
        *generic = (int)strlen(name);
        r->at += 1 + strspn(at + 1, "0123456789");
        return str_copy(name);
    }
    if (*at == '?') {
        r->at++;
        return str_format(r->marks_values ? "Nullable<%s>" : "%s", name);
    }
    if (is_array || !strchr("<([", *at)) {
        r->at += is_array ? rank + 2 : 1;
        return str_format("%s%.*s", name, (int)(r->at - at), at);
    }
    if (*at == '[' && !*name)
        return read_qualified(r);
    int place = *at == '[' && *generic ? *generic : (int)strlen(name);
    char *list = read_list(r);
    char *text =
        str_format("%.*s%s<%s>%s", place, name, *at == '(' ? "ValueTuple" : "", list, name + place);
    free(list);
    return text;
}

static char *read_type(reader *r)
{
    static const char *const ignored[] = {" ", "global::", "…"};
    for (size_t i = 0; i < sizeof ignored / sizeof *ignored; i++)
        while (str_starts_with(r->at, ignored[i]))
            r->at += strlen(ignored[i]);
    char *name = str_copy("");
    for (int generic = 0; !strchr(",>)]", *r->at);) {
        char *longer = read_part(r, name, &generic);
        free(name);
        name = longer;
    }
    return name;
}

char *heap_respell_type(const char *text, bool marks_values)
{
    return strlen(text) > MAX_LENGTH ? str_copy(text) : read_type(&(reader){text, marks_values});
}
