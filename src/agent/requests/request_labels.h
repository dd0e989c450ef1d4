// Gives a sample its route, its trace and span, and its request's id. The caller checks that
// `epoch` of heap/epoch.h still holds afterwards, and keeps errno. Safe in a signal handler.
#ifndef CAMEO_AGENT_REQUESTS_REQUEST_LABELS_H
#define CAMEO_AGENT_REQUESTS_REQUEST_LABELS_H

#include "agent/async/chain.h"
#include "agent/async/stack_view.h"
#include "agent/requests/traces.h"
#include "recording/labels.h"

/// For a stack, and the awaiters of what it runs. `thread` may be NULL.
void request_labels_of_stack(uint32_t epoch, const stack_view *view, const async_chain *chain,
                             managed_thread *thread, char labels[RECORDING_LABELS_SIZE]);

/// For a chain that no thread is running.
void request_labels_of_chain(uint32_t epoch, const async_chain *chain,
                             char labels[RECORDING_LABELS_SIZE]);

/// Changes whenever the same stack could get more labels than before, as it does soon after an
/// attach: when a method is first recognised, or on request_labels_improve.
size_t request_labels_version(void);
void request_labels_improve(void);

/// For the worker, often. Until the program has loaded what they read, labels cost nothing.
void request_labels_tick(unsigned runtime_major);

#endif
