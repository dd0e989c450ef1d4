// Prints help to standard output, examples first.
#ifndef CAMEO_CLI_HELP_H
#define CAMEO_CLI_HELP_H

#include "cli/base/command.h"

/// `commands` ends with NULL.
void cli_print_overview(const cli_command *const *commands);
void cli_print_help(const cli_command *command);

/// The option's help, with the events' names in place of `{events}`, `{events after cpu}` or
/// `{events with stacks}`.
const char *cli_option_help(const cli_option *option);

#endif
