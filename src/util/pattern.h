// What --include and --exclude mean, to the agent that traces and to the command that reports.
#ifndef CAMEO_UTIL_PATTERN_H
#define CAMEO_UTIL_PATTERN_H

#include <stdbool.h>

/// Whether one of `patterns`, a line each, occurs anywhere in `name`. In a pattern `*` stands for
/// any text, and ASCII letters match in either case. Takes at most name x pattern steps.
bool pattern_matches(const char *patterns, const char *name);

#endif
