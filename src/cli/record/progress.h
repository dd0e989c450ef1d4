// A line of live status on standard error, if that is a terminal; otherwise nothing.
#ifndef CAMEO_CLI_RECORD_PROGRESS_H
#define CAMEO_CLI_RECORD_PROGRESS_H

#include <stdbool.h>

/// Shows ASCII `text` in place of the last. If a program `shares` the terminal, the line is kept on
/// the bottom row, and the program's output scrolls above it.
void cli_progress_show(const char *text, bool shares);

/// Takes the line away, and leaves the terminal as it was found.
void cli_progress_clear(void);

#endif
