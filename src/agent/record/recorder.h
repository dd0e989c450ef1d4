// The life of the recording profiler in a process: loaded, recording on the worker, then detached
// or shut down. Each function is for the runtime's callback of the like name.
#ifndef CAMEO_AGENT_RECORD_RECORDER_H
#define CAMEO_AGENT_RECORD_RECORDER_H

#include "agent/host/control.h"

#include <cameo.h>

/// Explains a failure, to the command or on standard error.
cameo_hr recorder_initialize(cameo_scope *s, const agent_settings *settings);
cameo_hr recorder_attach_complete(cameo_scope *s);
cameo_hr recorder_shutdown(cameo_scope *s);
cameo_hr recorder_detach_succeeded(cameo_scope *s);

/// Brings the next write forward. If nothing catches the exception, the runtime prints it and
/// aborts with no word to a profiler.
void recorder_on_throw(void);

#endif
