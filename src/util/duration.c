// Reads a length of time, with units or as a clock shows it. Calls libc only.
#include "util/duration.h"

#include "util/parse.h"

#include <ctype.h>
#include <string.h>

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
                 {"nsec", 1},
                 {"nanosecond", 1},
                 {"us", 1000},
                 {"\xc2\xb5s", 1000}, // the micro sign
                 {"\xce\xbcs", 1000}, // the Greek letter
                 {"usec", 1000},
                 {"microsecond", 1000},
                 {"ms", 1000000},
                 {"msec", 1000000},
                 {"millisecond", 1000000},
                 {"s", SECOND},
                 {"sec", SECOND},
                 {"second", SECOND},
                 {"m", 60 * SECOND},
                 {"min", 60 * SECOND},
                 {"minute", 60 * SECOND},
                 {"h", 3600 * SECOND},
                 {"hr", 3600 * SECOND},
                 {"hour", 3600 * SECOND},
                 {"d", 86400 * SECOND},
                 {"day", 86400 * SECOND}};
    const char *name = *text + strspn(*text, " ");
    size_t length = strcspn(name, "0123456789." PARSE_BLANKS);
    // "ms" comes before "m", whose plural it would be.
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (parse_is_word(name, length, units[i].name)) {
            *text = name + length;
            return units[i].ns;
        }
    }
    return 0;
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, PARSE_BLANKS)];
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
    uint64_t unit = alone && is_blank(*text) ? SECOND : take_unit(text);
    uint64_t part = 0;
    while (digit > fraction)
        part = (part + unit * (uint64_t)(*--digit - '0')) / 10;
    return unit && !__builtin_mul_overflow(whole, unit, ns) &&
           !__builtin_add_overflow(*ns, part, ns);
}

/// `hh:mm:ss`, with days before it as dotnet-trace (`d:`) or TimeSpan (`d.`) writes them.
static bool read_clock_time(const char *text, uint64_t *ns)
{
    uint64_t days = 0, hours = 0, minutes = 0, rest = 0;
    size_t colons = 0;
    for (const char *c = text; *c; c++)
        colons += *c == ':';
    if (colons == 3 || text[strspn(text, "0123456789")] == '.') {
        if (!take_digits(&text, &days) || *text++ != (colons == 3 ? ':' : '.'))
            return false;
    }
    if (!take_digits(&text, &hours) || *text++ != ':' || !take_digits(&text, &minutes) ||
        *text++ != ':' || !is_blank(text + strspn(text, "0123456789.")) ||
        !take_time_part(&text, true, &rest) || !is_blank(text))
        return false;
    unsigned __int128 total =
        (((unsigned __int128)days * 24 + hours) * 60 + minutes) * 60 * SECOND + rest;
    if (total > INT64_MAX)
        return false;
    *ns = (uint64_t)total;
    return true;
}

bool duration_parse(const char *text, uint64_t *ns)
{
    text += strspn(text, PARSE_BLANKS);
    if (strchr(text, ':'))
        return read_clock_time(text, ns);
    const char *rest = text;
    uint64_t total = 0;
    do {
        uint64_t part = 0;
        if (!take_time_part(&rest, rest == text, &part) ||
            __builtin_add_overflow(total, part, &total) || total > INT64_MAX)
            return false;
        rest += strspn(rest, PARSE_BLANKS);
    } while (*rest);
    *ns = total;
    return true;
}
