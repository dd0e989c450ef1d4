// A profiler library that has been checked, without running its code, and is ready to load.
#ifndef CAMEO_CLI_LOAD_PROFILER_H
#define CAMEO_CLI_LOAD_PROFILER_H

#include "cli/base/binary.h"
#include "cli/base/message.h"
#include "cli/base/values.h"

#include <cameo/status.h>

/// What an attach does if another command is using the same library in the process.
typedef enum {
    CLI_BUSY_FAILS,
    CLI_BUSY_WAITS, ///< For a few seconds; and then as the next.
    CLI_BUSY_LOADS_COPY,
} cli_when_busy;

typedef struct cli_profiler {
    const char *path; ///< Absolute.
    cli_guid guid;
    cli_guid own_guid; ///< The one that the file names; its text is empty if it names none.
    bool uses_kit;     ///< If so, it reports how its loading went.
    bool is_agent;     ///< Ours, which explains its own failures.
    cli_when_busy when_busy;
    cli_binary binary;
} cli_profiler;

/// Checks that `path` is a profiler library. `guid` is well formed; or NULL, if the library names
/// exactly one. Explains a failure.
bool cli_profiler_open(const char *path, const char *guid, cli_profiler *profiler);

/// The file's name without its folder.
const char *cli_profiler_name(const cli_profiler *profiler);

/// Whether the profiler is for Linux or Windows as this command is. Explains why not.
bool cli_profiler_check_os(const cli_profiler *profiler);

/// Why `program` cannot load the profiler, if their CPUs or C libraries differ.
cli_problem cli_profiler_compare(const cli_profiler *profiler, const cli_binary *program);

/// Loads the library in a process made for the purpose, asks it for its class factory, and says
/// what went wrong. This runs the library's constructors, though not its Initialize.
cli_problem cli_profiler_probe(const cli_profiler *profiler);

/// The problem of a library that refuses the GUID in use.
cli_problem cli_profiler_wrong_guid(const cli_profiler *profiler);

/// Explains that `callback`, one of the two that start a profiler, returned a failure.
void cli_profiler_explain_failure(const cli_profiler *profiler, const char *callback,
                                  cameo_hr status);

#endif
