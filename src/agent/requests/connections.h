// Keeps a weak handle on each HttpProtocol that has been seen with a request while `request` is
// recorded: here, a connection. A handle proves that an address is such an object, and leads to the
// requests that never end. A connection's number is from 1, and lasts until it is collected.
#ifndef CAMEO_AGENT_REQUESTS_CONNECTIONS_H
#define CAMEO_AGENT_REQUESTS_CONNECTIONS_H

#include "agent/requests/reader.h"

#include <cameo.h>

enum {
    CONNECTIONS_MAX = 32768
};

/// How many zeroes connections_start takes.
extern const size_t connections_size;

void connections_start(void *memory);

/// Destroys the handles, once no other thread can be using them.
void connections_stop(cameo_scope *s);

/// Whether they have been started. Safe in a signal handler.
bool connections_are_kept(void);

/// 0 if it is not known, or has moved since the last connections_sweep. Safe in a signal handler.
uint32_t connections_find(const object_reader *r, uintptr_t protocol);

/// False for 0. Safe in a signal handler.
bool connections_is_pinned(uint32_t number);

// These two are called between heap_hold_begin and heap_hold_end.

/// `protocol` must be a live object. 0 if there is no room. An object may be added again once it
/// has moved; the next sweep keeps one number, and by preference one that `is_pinned`.
uint32_t connections_add(cameo_scope *s, uintptr_t protocol, bool is_pinned);

/// 0 if the number is free, or its object has been collected.
uintptr_t connections_address(uint32_t number);

/// The highest number in use so far.
uint32_t connections_last(void);

/// For the worker: frees the numbers of collected objects, unless pinned, and of those that were
/// added twice. False if a collection kept it from looking.
bool connections_sweep(cameo_scope *s);

#endif
