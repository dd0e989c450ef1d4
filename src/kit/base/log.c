// Logs failures, rate-limited, with the status's name and the call that it came from.
#include "kit/base/log.h"

#include <cameo/text.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void cameo__log(const cameo_profiler *profiler, const char *format, ...)
{
    int saved_errno = errno;
    char line[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cameo_raw_to_printable(line); // it may have been cut inside a character
    if (profiler->log) {
        profiler->log(line);
    } else {
        fprintf(stderr, "cameo: %s\n", line);
        fflush(stderr); // Windows buffers it, unless it is a console
    }
    errno = saved_errno;
}

// The first three failures of a callback are logged, then the 10th, the 100th and so on.
static bool should_log(uint64_t count)
{
    if (count <= 3)
        return true;
    while (count % 10 == 0)
        count /= 10;
    return count == 1;
}

void cameo__end_callback(const cameo_profiler *profiler, const char *name,
                         cameo__failures *failures, cameo_scope *s, cameo_hr hr)
{
    // Close first: the scope may be holding the runtime suspended, and the log may block.
    cameo_scope_close(s);
    if (cameo_succeeded(hr) || cameo_hr_equal(hr, CAMEO_E_ABORT) ||
        cameo_hr_equal(hr, CAMEO_E_PROFILER_CANCEL_ACTIVATION))
        return;
    uint64_t count = ++*failures;
    if (!should_log(count))
        return;
    char times[40] = "";
    if (count > 1)
        snprintf(times, sizeof times, " (%" PRIu64 " times so far)", count);
    bool from_call = s->failed_call && cameo_hr_equal(s->failure, hr);
    cameo__log(profiler, "%s failed%s%s%s: %s (0x%08" PRIX32 "): %s", name, from_call ? " in " : "",
               from_call ? s->failed_call : "", times, cameo_hr_name(hr), (uint32_t)hr.code,
               cameo_hr_message(hr));
}
