// Finds the state machine that an anchor has resumed, and climbs from its box. Safe in a signal
// handler.
#ifndef CAMEO_AGENT_ASYNC_RUNNING_BOX_H
#define CAMEO_AGENT_ASYNC_RUNNING_BOX_H

#include "agent/async/candidates.h"
#include "agent/async/chain.h"

/// `has_context` if the anchor is a method of ExecutionContext.
async_running_kind running_find_box(candidates *c, bool has_context, async_chain *chain);

#endif
