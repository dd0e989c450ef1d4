// Keeps a few addresses up to date as collections move their objects.
//
// An address that was found by searching memory may be that of a dead object, whose space is free.
// A handle to it would corrupt the heap once that space is used again. So a weak handle is made
// only as a collection of its generation starts, if a MethodTable is still there, and ends with
// that pause. The collection then finds the object unmarked, and clears the handle.
#ifndef CAMEO_AGENT_AWAITS_MOVES_H
#define CAMEO_AGENT_AWAITS_MOVES_H

#include <cameo.h>

enum {
    MOVES_SLOTS = 512
};

/// Forgets all. No callback may be under way.
void moves_start(void);

// For the worker.

/// The address is right only if the heap's epoch has held since it was read.
void moves_follow(size_t slot, uintptr_t address, uintptr_t method_table);
void moves_forget(size_t slot);

/// The object is in this generation, or in an older one. It starts as 0.
void moves_set_generation(size_t slot, unsigned generation);

/// `*is_dead` if a collection has found the object unreachable.
uintptr_t moves_address(size_t slot, bool *is_dead);

/// How many collections have started.
uint32_t moves_collections(void);

/// The number, from 1, of the last one that could move objects into the oldest generation.
uint32_t moves_last_older_collection(void);

/// Whether a pause has yet to destroy its handles. A detach would leave them for good.
bool moves_has_handles(void);

/// GarbageCollectionStarted, inside the gate.
void moves_on_collection(cameo_scope *s, unsigned generation);

/// RuntimeResumeStarted, before the epoch changes, even with the gate closed.
void moves_on_resuming(cameo_scope *s);

#endif
