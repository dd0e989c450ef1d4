// Parses TIME as users write it, to the command and in the agent's variables.
#ifndef CAMEO_UTIL_DURATION_H
#define CAMEO_UTIL_DURATION_H

#include <stdbool.h>
#include <stdint.h>

/// `500ms`, `1.5s`, `2 minutes`, `1h30m`, `7d`, `hh:mm:ss` or `dd:hh:mm:ss`, as nanoseconds up to
/// INT64_MAX. A bare number is seconds. `1:30` is refused: it may be minutes or hours.
bool duration_parse(const char *text, uint64_t *ns);

#endif
