// Finds the HttpProtocol whose request a stack or a chain of awaiters is working for: the `this` of
// Kestrel's ProcessRequests. Safe in a signal handler. The caller checks the epoch.
#ifndef CAMEO_AGENT_REQUESTS_PROTOCOL_SEARCH_H
#define CAMEO_AGENT_REQUESTS_PROTOCOL_SEARCH_H

#include "agent/async/chain.h"
#include "agent/async/stack_view.h"
#include "agent/requests/own_frame.h"
#include "agent/requests/reader.h"

/// 0 if there is none, if it is not certain, or if other work has been resumed on top of that
/// frame. `epoch` is that of the stack's words.
uintptr_t protocol_search_stack(object_reader *r, const stack_view *view, uint32_t epoch);

uintptr_t protocol_search_own_frame(object_reader *r, const own_frame *own, uint32_t epoch);

uintptr_t protocol_search_chain(object_reader *r, const async_chain *chain);

/// The first object of a kind that one of the runtime's Continuations refers to, or 0.
uintptr_t protocol_search_continuation(object_reader *r, uintptr_t continuation, heap_kind kind);

/// Forgets the frames, at the start of a recording.
void protocol_search_reset(void);

#endif
