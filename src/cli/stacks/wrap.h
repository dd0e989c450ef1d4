// Fits the text of `cameo stacks` to a terminal.
#ifndef CAMEO_CLI_STACKS_WRAP_H
#define CAMEO_CLI_STACKS_WRAP_H

#include <stdio.h>

/// Writes lines that are longer than `width` bytes as several. A word is never split.
void stacks_wrap(FILE *out, const char *text, size_t width);

#endif
