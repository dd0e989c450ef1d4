// Chooses events by name.
#ifndef CAMEO_AGENT_TRACE_FILTER_H
#define CAMEO_AGENT_TRACE_FILTER_H

#include <stdbool.h>

/// Whether one of `patterns`, a line each, occurs anywhere in `name`. In a pattern `*` stands for
/// any text, and ASCII letters match in either case. Takes at most name x pattern steps.
bool trace_filter_matches(const char *patterns, const char *name);

#endif
