// Reads the small text files of /proc and /sys. Allocates nothing, and keeps no descriptor.
#ifndef CAMEO_UTIL_KERNEL_FILE_H
#define CAMEO_UTIL_KERNEL_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Reads as many whole lines as fit, and ends them with a 0. False if there are none.
bool kernel_file_read(const char *path, char *text, size_t capacity);

/// The number after `key` and blanks, at the start of a line: "nr_periods 12" or "RssAnon:  8 kB".
/// With the key "", the number that the text starts with. `number` is set only if there is one.
bool kernel_file_number(const char *text, const char *key, uint64_t *number);

#endif
