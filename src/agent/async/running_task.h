// Finds the task that an anchor is running, and climbs to its awaiters. Safe in a signal handler.
#ifndef CAMEO_AGENT_ASYNC_RUNNING_TASK_H
#define CAMEO_AGENT_ASYNC_RUNNING_TASK_H

#include "agent/async/candidates.h"
#include "agent/async/chain.h"

/// For a task that runs a delegate.
async_running_kind running_find_task(candidates *c, async_chain *chain);

/// For the task of methods that the runtime itself resumes, from .NET 11.
async_running_kind running_find_continuation(candidates *c, async_chain *chain);

#endif
