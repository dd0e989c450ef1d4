// Parses the values that users type, and prints what is wrong with a bad one.
#include "cli/base/values.h"

#include "cli/base/message.h"
#include "util/command/escape.h"
#include "util/command/str.h"
#include "util/duration.h"
#include "util/parse.h"

#include <cameo/text.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool cli_read_time(const char *what, const char *text, uint64_t *ns)
{
    if (duration_parse(text, ns))
        return true;
    const char *with_seconds = str_permanent("%s:0", text);
    if (duration_parse(with_seconds, &(uint64_t){0}) && strchr(text, ':') == strrchr(text, ':'))
        cli_error("%s: '%s' may be hours and minutes, or minutes and seconds", what, text);
    else
        cli_error("%s: '%s' is not a time", what, text);
    cli_fix("give a number and a unit, such as 500ms, 1.5s, 2m or 1h30m; or hh:mm:ss");
    return false;
}

bool cli_read_duration(const cli_args *args, uint64_t *ns)
{
    const char *text = cli_value(args, "duration");
    *ns = 0;
    if (text && !cli_read_time("--duration", text, ns))
        return false;
    if (!text || *ns)
        return true;
    return cli_fail("give a longer time, or leave it out for no limit",
                    "--duration cannot be zero");
}

bool cli_read_patterns(const cli_args *args, const char *option, const char **patterns)
{
    enum {
        MAX_BYTES = 8000
    };
    char *text = NULL;
    const char *pattern;
    for (size_t i = 0; (pattern = cli_value_at(args, option, i)); i++) {
        str_join(&text, "\n", pattern);
        if (!*pattern || strchr(pattern, '\n') || strlen(text) > MAX_BYTES) {
            cli_error("--%s cannot be '%.80s'", option, pattern);
            cli_fix("give part of a name, on one line; the patterns may take %d bytes in all",
                    MAX_BYTES);
            free(text);
            return false;
        }
    }
    *patterns = str_keep(text);
    return true;
}

// Using only the last of several values would silently give a different report.
bool cli_read_once(const cli_args *args, const char *name, const char **value)
{
    *value = cli_value(args, name);
    if (!cli_value_at(args, name, 1))
        return true;
    cli_usage_error(args, "--%s can be given only once", name);
    return false;
}

const char *cli_trim_name(const char *name)
{
    return name ? escape_permanent(str_keep(str_trim(name))) : NULL;
}

bool cli_parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *number)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || errno || *end || value < min || value > max)
        return false;
    *number = value;
    return true;
}

bool cli_read_number(const char *what, const char *text, uint64_t min, uint64_t max,
                     uint64_t *number)
{
    uint64_t value = 0;
    if (parse_number(text, NULL, &value) && value >= min && value <= max) {
        *number = value;
        return true;
    }
    cli_error("%s cannot be '%s'", what, text);
    cli_fix("give a whole number from %" PRIu64 " to %" PRIu64, min, max);
    return false;
}

bool cli_parse_guid(const char *text, cli_guid *guid)
{
    char *trimmed = str_trim(text);
    cameo_guid_result parsed = cameo_guid_parse(trimmed);
    free(trimmed);
    if (cameo_failed(parsed.hr))
        return false;
    char bare[CAMEO_GUID_TEXT_SIZE];
    snprintf(guid->text, sizeof guid->text, "{%s}", cameo_guid_format(&parsed.value, bare));
    memcpy(guid->bytes, &parsed.value, sizeof guid->bytes);
    return true;
}

bool cli_check_guids(const cli_args *args)
{
    const char *text;
    for (size_t i = 0; (text = cli_value_at(args, "guid", i)); i++)
        if (!cli_parse_guid(text, &(cli_guid){0}))
            return cli_fail(
                "give 32 hex digits in five groups, such as 6b1f3c52-9d0e-4a77-8c21-5e4d7a90b3f6",
                "--guid: '%s' is not a GUID", text);
    return true;
}

bool cli_read_choice(const char *what, const char *text, const char *const *names, size_t *index)
{
    for (size_t i = 0; names[i]; i++) {
        if (parse_is_word(text, strlen(text), names[i])) {
            *index = i;
            return true;
        }
    }
    char *choices = NULL;
    while (*names)
        str_join(&choices, ", ", *names++);
    cli_error("%s cannot be '%s'", what, text);
    cli_fix("choose from %s", str_keep(choices));
    return false;
}

bool cli_read_event_lists(const cli_args *args, const char *const *names, uint32_t *set)
{
    const char *list;
    for (size_t i = 0, index = 0; (list = cli_value_at(args, "events", i)); i++) {
        const char *item = strtok(str_keep(str_copy(list)), PARSE_SEPARATORS);
        for (item = item ? item : list; item; item = strtok(NULL, PARSE_SEPARATORS)) {
            if (!cli_read_choice("--events", item, names, &index))
                return false;
            *set |= UINT32_C(1) << index;
        }
    }
    return true;
}
