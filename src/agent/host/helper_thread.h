// Makes calls to the runtime on threads of their own, which the worker need not wait for.
//
// Starting or ending an EventPipe session runs the managed code of EventSources on the caller's
// thread. That makes it a managed thread permanently, and the runtime would then refuse the
// worker's calls. And in a program that collects back to back, managed code can wait for minutes.
#ifndef CAMEO_AGENT_HOST_HELPER_THREAD_H
#define CAMEO_AGENT_HOST_HELPER_THREAD_H

#include "agent/base/os.h"

#include <cameo.h>

typedef void helper_task(cameo_scope *s, void *argument);

/// Returns as the task begins. False if no thread can be created.
bool helper_thread_start(helper_task *task, void *argument);

/// Waits for every task to return. False after the time-out. The profiler must not be unloaded
/// before they have.
bool helper_thread_wait(uint64_t timeout_ns);

/// Runs the task on a helper thread if one can be created, and otherwise here: so the caller must
/// make no more runtime calls.
void helper_thread_finish(helper_task *task, void *argument);

#endif
