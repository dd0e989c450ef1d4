// Changes to an environment, and the ones that make the runtime load a profiler.
#ifndef CAMEO_CLI_LOAD_ENVIRONMENT_H
#define CAMEO_CLI_LOAD_ENVIRONMENT_H

#include "cli/load/profiler.h"
#include "cli/process/process.h"

/// Zeroes make an empty one.
typedef struct cli_environment {
    char **changes; ///< "NAME=value" to set a variable, "NAME" to remove it.
    size_t count;
} cli_environment;

/// Adds a change, which replaces an earlier one to the same variable.
void cli_environment_put(cli_environment *environment, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/// `base` with the changes made, NULL-terminated. Free the array, but not its strings.
char **cli_environment_apply(const cli_environment *environment, char *const *base);
void cli_environment_free(cli_environment *environment);

/// Makes `profiler` the main one. `prefix` is "CORECLR", or "COR" for .NET Framework.
void cli_environment_select(cli_environment *environment, const char *prefix,
                            const cli_profiler *profiler);

/// Removes every variable that could name another main profiler. Call it before `select`.
void cli_environment_clear_selection(cli_environment *environment);

/// Adds `profiler` to the notification profilers that our own environment lists, if any.
/// Explains a path that the list cannot hold.
bool cli_environment_add_notified(cli_environment *environment, const cli_profiler *profiler);

/// The name of a variable that is set to 0 and so turns off diagnostics as a whole, or the `part`
/// of it ("_Profiler" or "_IPC"). NULL if there is none. A NULL `process`
/// stands for our own.
const char *cli_environment_find_disabling(const cli_process *process, const char *part);

#endif
