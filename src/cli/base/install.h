// Finds the parts of cameo that lie beside the command, in a build tree or an installed one.
#ifndef CAMEO_CLI_BASE_INSTALL_H
#define CAMEO_CLI_BASE_INSTALL_H

#include "cli/base/binary.h"

/// The absolute path of `name` in the library folder next to the command's bin/, or NULL if it is
/// not there.
const char *cli_find_installed(const char *name);

/// The absolute path of the agent for a program of this CPU and C library, if there is one, else of
/// the command's own. `name` follows "libcameo-" in the file's. NULL after explaining.
const char *cli_find_agent(const char *name, const cli_binary *program);

#endif
