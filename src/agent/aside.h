// Starting or ending an EventPipe session runs the managed code of EventSources on the caller's
// thread. That makes it a managed thread for good, and the runtime would then refuse the worker's
// questions. So the worker has such calls made on a thread of their own.
#ifndef CAMEO_AGENT_ASIDE_H
#define CAMEO_AGENT_ASIDE_H

#include <cameo.h>

/// Waits for `call`, and returns its status; CAMEO_E_OUTOFMEMORY if no thread can be had.
cameo_hr aside_call(cameo_hr (*call)(cameo_scope *s));

#endif
