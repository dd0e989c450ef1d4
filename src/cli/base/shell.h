// Writes environment variables so that a shell, or Docker, reads back exactly their values.
#ifndef CAMEO_CLI_BASE_SHELL_H
#define CAMEO_CLI_BASE_SHELL_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    CLI_SHELL_SH,
    CLI_SHELL_POWERSHELL,
    CLI_SHELL_CMD,
    CLI_SHELL_DOCKER
} cli_shell;

/// By cli_shell, then NULL.
extern const char *const cli_shell_names[];

/// Whether the shell has any way to spell `value`.
bool cli_shell_can_hold(cli_shell shell, const char *value);

/// Writes the line that sets "NAME=value".
void cli_shell_write_setting(FILE *out, cli_shell shell, const char *setting);

/// `word` as one word of a POSIX shell's command line, quoted only if need be.
const char *cli_shell_word(const char *word);

/// The same for the line that Windows gives a program, which splits it by the C library's rules.
const char *cli_windows_word(const char *word);

#endif
