// Logs the kit's failures to standard error, or to the profiler's `log`.
#ifndef KIT_BASE_LOG_H
#define KIT_BASE_LOG_H

#include <cameo/profiler.h>
#include <stdatomic.h>

typedef atomic_uint_least64_t cameo__failures;

// One printable line, cut at 400 bytes. It keeps errno.
CAMEO_PRINTF(2, 3) void cameo__log(const cameo_profiler *profiler, const char *format, ...);

// Closes the scope of a user's function, and counts and logs its failure.
void cameo__end_callback(const cameo_profiler *profiler, const char *name,
                         cameo__failures *failures, cameo_scope *s, cameo_hr hr);

#endif
