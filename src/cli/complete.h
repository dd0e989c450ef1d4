// Answers the shells' completion scripts, in completion/, from the commands' tables.
#ifndef CAMEO_CLI_COMPLETE_H
#define CAMEO_CLI_COMPLETE_H

#include "cli/base/command.h"

/// Prints what the last of the NULL-terminated `words`, which follow "cameo", could become. The
/// first line is `files`; or `program N`, if words[N] starts the program to run; or `words`, and
/// then each line is a candidate, a tab and a description.
void cli_complete(const cli_command *const *commands, char *const *words);

#endif
