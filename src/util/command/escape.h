// Makes untrusted text safe to show on a terminal.
#ifndef CAMEO_UTIL_COMMAND_ESCAPE_H
#define CAMEO_UTIL_COMMAND_ESCAPE_H

#include <stdio.h>

/// `size` bytes as valid UTF-8 that cannot move a terminal's cursor, break a line or reorder it:
/// such characters, and stray bytes, read as \x1b or \u202e. The caller frees it.
char *escape_text(const char *text, size_t size);

/// The same for a whole string, as a permanent one (see str.h).
const char *escape_permanent(const char *text);

/// Writes the same.
void escape_write(FILE *out, const char *text, size_t size);

#endif
