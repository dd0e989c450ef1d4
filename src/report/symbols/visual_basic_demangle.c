// Rewrites a Visual Basic lambda's name, with or without its closure's class.
#include "report/symbols/visual_basic_demangle.h"

#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>

#define CLOSURE "._Closure$__"
#define LAMBDA "._Lambda$__"
#define DIGITS "0123456789"

void visual_basic_demangle_lambda(char *name)
{
    char *lambda = strstr(name, LAMBDA), *closure = strstr(name, CLOSURE);
    if (!lambda)
        return;
    const char *rest = lambda + strlen(LAMBDA);
    size_t digits = strspn(rest, DIGITS);
    if (!digits)
        return;
    char *start = closure && closure < lambda ? closure : lambda;
    const char *method = start == closure ? closure + strlen(CLOSURE) : "";
    int length = rest[digits] == '-' ? 0 : (int)strspn(method, DIGITS);
    char *end = str_format(".lambda#%.*s%s%s", length, method, length ? "-" : "", rest);
    memcpy(start, end, strlen(end) + 1);
    free(end);
}
