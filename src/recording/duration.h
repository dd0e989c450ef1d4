// TIME as users write it, to the command and in the agent's variables.
#ifndef CAMEO_RECORDING_DURATION_H
#define CAMEO_RECORDING_DURATION_H

#include <stdbool.h>
#include <stdint.h>

/// `500ms`, `1.5s`, `2m`, `1h30m` or `7d`, as nanoseconds up to INT64_MAX. A bare number is
/// seconds.
bool duration_parse(const char *text, uint64_t *ns);

#endif
