// The values that users type. Calls message.h, memory.h and the kit's text.h.
#include "cli/base/values.h"

#include "cli/base/memory.h"
#include "cli/base/message.h"

#include <cameo/text.h>
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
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

bool cli_parse_time(const char *text, uint64_t *ns)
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

bool cli_read_time(const char *what, const char *text, uint64_t *ns)
{
    if (cli_parse_time(text, ns))
        return true;
    cli_error("%s: '%s' is not a time", what, text);
    cli_fix("give a number and a unit, such as 500ms, 1.5s, 2m or 1h30m");
    return false;
}

bool cli_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number)
{
    uint64_t value = 0;
    if (!take_digits(&text, &value) || *text || value < least || value > most)
        return false;
    *number = value;
    return true;
}

bool cli_read_number(const char *what, const char *text, uint64_t least, uint64_t most,
                     uint64_t *number)
{
    if (cli_parse_number(text, least, most, number))
        return true;
    cli_error("%s cannot be '%s'", what, text);
    cli_fix("give a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return false;
}

bool cli_read_pid(const char *text, int *pid)
{
    uint64_t number = 0;
    if (!cli_parse_number(text, 1, INT_MAX, &number)) {
        cli_error("'%s' is not a process id", text);
        cli_fix("give one of the numbers that `cameo ps` lists");
        return false;
    }
    *pid = (int)number;
    return true;
}

bool cli_parse_guid(const char *text, cli_guid *guid)
{
    cameo_guid_result parsed = cameo_guid_parse(text);
    if (cameo_failed(parsed.hr))
        return false;
    char bare[CAMEO_GUID_TEXT_SIZE];
    snprintf(guid->text, sizeof guid->text, "{%s}", cameo_guid_format(&parsed.value, bare));
    memcpy(guid->bytes, &parsed.value, sizeof guid->bytes);
    return true;
}

bool cli_read_guid(const char *what, const char *text, cli_guid *guid)
{
    if (cli_parse_guid(text, guid))
        return true;
    cli_error("%s: '%s' is not a GUID", what, text);
    cli_fix("give 32 hex digits in five groups, such as 6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6");
    return false;
}

bool cli_read_choice(const char *what, const char *text, const char *const *names, size_t *index)
{
    for (size_t i = 0; names[i]; i++) {
        if (strcasecmp(names[i], text) == 0) {
            *index = i;
            return true;
        }
    }
    char *choices = cli_copy(names[0]);
    for (size_t i = 1; names[i]; i++) {
        char *longer = cli_format("%s, %s", choices, names[i]);
        free(choices);
        choices = longer;
    }
    cli_error("%s cannot be '%s'", what, text);
    cli_fix("choose from %s", choices);
    free(choices);
    return false;
}

bool cli_read_list(const char *what, const char *text, const char *const *names, uint32_t *set)
{
    char *copy = cli_copy(text);
    const char *item = strtok(copy, ", ");
    size_t index = 0;
    bool known = cli_read_choice(what, item ? item : text, names, &index);
    while (known) {
        *set |= UINT32_C(1) << index;
        if (!(item = strtok(NULL, ", ")))
            break;
        known = cli_read_choice(what, item, names, &index);
    }
    free(copy);
    return known;
}
