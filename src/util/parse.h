// Parses names and numbers as users write them, to the command and in the agent's variables. Blanks
// around a value and the case of its letters do not matter. Calls libc only.
#ifndef CAMEO_UTIL_PARSE_H
#define CAMEO_UTIL_PARSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PARSE_BLANKS " \t\r\n"

/// What separates the names in a list.
#define PARSE_SEPARATORS ",;+" PARSE_BLANKS

/// Whether the `length` bytes at `text` are `name`, its plural, or a name that other tools have
/// for the same thing, as `allocations` is for `alloc`.
bool parse_is_word(const char *text, size_t length, const char *name);

/// Reads a whole number: `1000`, `1,000`, `1_000`, `1k` or `2.5k`. `unit`, which may be NULL, may
/// follow it. `1.000` is refused, since it is 1 to some and 1000 to others.
bool parse_number(const char *text, const char *unit, uint64_t *number);

/// Reads a number of samples a second, from 1 to `limit`: `1kHz`, `99 Hz` or `max`.
bool parse_frequency(const char *text, uint64_t limit, uint64_t *hertz);

#endif
