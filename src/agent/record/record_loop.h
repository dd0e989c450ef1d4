// The steps of `cameo record` for lifecycle.h, and the loop of its worker.
#ifndef CAMEO_AGENT_RECORD_RECORD_LOOP_H
#define CAMEO_AGENT_RECORD_RECORD_LOOP_H

#include <cameo.h>

cameo_hr record_loop_initialize(cameo_scope *s);
cameo_hr record_loop_initialize_for_attach(cameo_scope *s, cameo_bytes data);

/// Brings the next write forward. If nothing catches the exception, the runtime prints it and
/// aborts without notifying a profiler.
void record_loop_on_throw(void);

#endif
