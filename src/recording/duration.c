// duration.h. Calls libc only.
#include "recording/duration.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define SECOND UINT64_C(1000000000)

static bool take_digits(const char **text, uint64_t *number)
{
    const char *start = *text;
    for (*number = 0; isdigit((unsigned char)**text); ++*text)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, (uint64_t)(**text - '0'), number))
            return false;
    return *text != start;
}

/// The nanoseconds in the unit at `*text`, or 0 if there is none.
static uint64_t take_unit(const char **text)
{
    static const struct {
        const char *name;
        uint64_t ns;
    } units[] = {{"ns", 1},
                 {"us", 1000},
                 {"ms", 1000000},
                 {"s", SECOND},
                 {"sec", SECOND},
                 {"m", 60 * SECOND},
                 {"min", 60 * SECOND},
                 {"h", 3600 * SECOND},
                 {"d", 86400 * SECOND}};
    const char *name = *text + (**text == ' ');
    size_t length = 0;
    while (isalpha((unsigned char)name[length]))
        length++;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (strlen(units[i].name) == length && strncasecmp(units[i].name, name, length) == 0) {
            *text = name + length;
            return units[i].ns;
        }
    }
    return 0;
}

/// One number and its unit. Only a number that stands `alone` may leave the unit out.
static bool take_time_part(const char **text, bool alone, uint64_t *ns)
{
    uint64_t whole = 0;
    if (**text != '.' && !take_digits(text, &whole))
        return false;
    const char *fraction = *text;
    if (**text == '.') {
        fraction = ++*text;
        *text += strspn(fraction, "0123456789");
        if (*text == fraction)
            return false;
    }
    const char *digit = *text;
    uint64_t unit = alone && !**text ? SECOND : take_unit(text);
    uint64_t part = 0;
    while (digit > fraction)
        part = (part + unit * (uint64_t)(*--digit - '0')) / 10;
    return unit && !__builtin_mul_overflow(whole, unit, ns) &&
           !__builtin_add_overflow(*ns, part, ns);
}

bool duration_parse(const char *text, uint64_t *ns)
{
    const char *rest = text;
    uint64_t total = 0;
    do {
        uint64_t part = 0;
        if (!take_time_part(&rest, rest == text, &part) ||
            __builtin_add_overflow(total, part, &total) || total > INT64_MAX)
            return false;
    } while (*rest);
    *ns = total;
    return true;
}
