// Describes the commands from their tables, on standard output: as help, examples first, and as
// answers to the shells' completion scripts in completion/.
#ifndef CAMEO_CLI_HELP_H
#define CAMEO_CLI_HELP_H

#include "cli/base/command.h"

/// `commands` ends with NULL.
void cli_print_overview(const cli_command *const *commands);
void cli_print_help(const cli_command *command);

/// The option's help, with the events' names in place of `{events}`, `{events after cpu}` or
/// `{events with stacks}`.
const char *cli_option_help(const cli_option *option);

/// Prints what the last of the NULL-terminated `words`, which follow "cameo", could become. The
/// first line is `files`; or `program N`, if words[N] starts the program to run; or `words`, and
/// then each line is a candidate, a tab and a description.
void cli_complete(const cli_command *const *commands, char *const *words);

#endif
