// The values that users type: times, numbers, GUIDs and lists of names.
// `cli_parse_X` prints nothing; `cli_read_X` also explains a failure, calling the value `what`.
#ifndef CAMEO_CLI_BASE_VALUES_H
#define CAMEO_CLI_BASE_VALUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "cli/base/options.h"

typedef struct cli_guid {
    char text[39];     ///< Lower case, in braces, as the runtime's variables need it.
    uint8_t bytes[16]; ///< As the runtime lays it out in memory.
} cli_guid;

/// TIME, as util/duration.h reads it.
bool cli_read_time(const char *what, const char *text, uint64_t *ns);

/// Reads --duration, as 0 if it was not given.
bool cli_read_duration(const cli_args *args, uint64_t *ns);

/// Every value of --include or --exclude, as util/pattern.h takes them; NULL if there is none.
bool cli_read_patterns(const cli_args *args, const char *option, const char **patterns);

/// The value of an option that may not be repeated, or NULL.
bool cli_read_once(const cli_args *args, const char *name, const char **value);

/// `name` with no blanks around it, and escaped as the names in a profile are; NULL for NULL.
const char *cli_trim_name(const char *name);

/// Plain decimal digits, for a number from `min` to `max`.
bool cli_parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *number);

/// Such a number, as util/parse.h reads it.
bool cli_read_number(const char *what, const char *text, uint64_t min, uint64_t max,
                     uint64_t *number);

/// A GUID with or without braces, in either case.
bool cli_parse_guid(const char *text, cli_guid *guid);

/// Checks the spelling of each --guid, and explains a mistake.
bool cli_check_guids(const cli_args *args);

/// One of the NULL-terminated `names`, in any spelling of util/parse.h, as its index.
bool cli_read_choice(const char *what, const char *text, const char *const *names, size_t *index);

/// Every --events: some of at most 32 `names`, joined by commas. Sets bit i of `*set` for each
/// names[i] that is given, and leaves the other bits alone.
bool cli_read_event_lists(const cli_args *args, const char *const *names, uint32_t *set);

#endif
