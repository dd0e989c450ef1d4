// Makes calls to the runtime on threads of their own, which the worker need not wait for.
//
// Starting or ending an EventPipe session runs the managed code of EventSources on the caller's
// thread. That makes it a managed thread for good, and the runtime would then refuse the worker's
// questions. And in a program that collects back to back, managed code can wait for minutes.
#ifndef CAMEO_AGENT_HOST_HELPER_THREAD_H
#define CAMEO_AGENT_HOST_HELPER_THREAD_H

#include "agent/base/os.h"

#include <cameo.h>

/// A session is on before its start runs any managed code, so this is long enough to wait for one.
#define HELPER_THREAD_TIMEOUT (100 * OS_MILLISECOND)

typedef void helper_thread_call(cameo_scope *s);

/// Returns as the call begins. False if no thread can be created.
bool helper_thread_start(helper_thread_call *call);

/// Waits for every call to return. False after the time-out. The profiler must not be unloaded
/// before they have.
bool helper_thread_wait(uint64_t timeout_ns);

/// Makes the call aside if it can, and otherwise here: so the caller must have no more questions
/// for the runtime.
void helper_thread_finish(helper_thread_call *call);

#endif
