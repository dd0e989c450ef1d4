// The options that say how to read a recording, shared by the commands that do.
#ifndef CAMEO_CLI_BASE_REPORT_OPTIONS_H
#define CAMEO_CLI_BASE_REPORT_OPTIONS_H

#include "cli/base/label_options.h"

// clang-format off
/// Entries for a command's table of options. It also needs one named "event".
#define CLI_PROFILE_OPTIONS \
    CLI_LABEL_OPTIONS, \
    {"from", 0, "TIME", "only from this long after the start"}, \
    {"to", 0, "TIME", "only up to this long after the start"}, \
    {"include", 0, "TEXT", "only stacks with TEXT in a frame's name, in either case;\n" \
                           "* is any text; may be repeated"}, \
    {"exclude", 0, "TEXT", "no stacks with TEXT in a frame's name; may be repeated"}, \
    {"physical", 0, NULL, "show each thread's own stack, not the methods that await it"}, \
    {"managed", 0, NULL, "count time in native code as its managed caller's own"}, \
    {"raw-names", 0, NULL, "keep the compiler's names for lambdas and async methods"}, \
    {"symbols", 0, "DIR", "look here first for libraries, debug files, assemblies and PDBs"}
// clang-format on

/// The events' names from `cpu` on, NULL-terminated.
const char *const *cli_event_names(void);

/// Whether --event is `all`.
bool cli_wants_all_events(const cli_args *args);

// Each of these explains its failure.

/// Reads CLI_PROFILE_OPTIONS.
bool cli_read_profile_options(const cli_args *args, profile_options *options);

/// Reads --event, as RECORDING_EVENT_NONE if it was not given or is `all`.
bool cli_read_event(const cli_args *args, recording_event *event);

/// Which of `names`, all from report/output/format.h, is chosen by -f, or else by the extension of
/// -o.
bool cli_read_format(const cli_args *args, const char *const *names, size_t *index);

/// Reads --limit, as 0 for `all`. Leaves `*rows` alone if it was not given.
bool cli_read_limit(const cli_args *args, uint64_t *rows);

/// Reads a number from 0 to 100, with or without a percent sign.
bool cli_read_percent(const char *what, const char *text, double *percent);

/// Loads recordings in one view, and prints their warnings. `*event`, if none, becomes the default
/// of the first. False if a file cannot be read, or does not hold the event. `profiles` start as
/// NULL, and the caller frees them either way.
bool cli_load_profiles(const char *const *paths, size_t count, const profile_options *options,
                       recording_event *event, profile **profiles);

/// False if writing to `output`, which may be NULL, would destroy `recording`.
bool cli_check_output_differs(const char *output, const char *recording);

/// Prints the error, and returns CLI_EXIT_FAILURE.
int cli_report_failure(const report_error *error);

#endif
