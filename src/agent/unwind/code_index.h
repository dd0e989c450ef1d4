// Finds the bodies of code in the process by address, without a lock.
//
// Changes are made under one mutex, which is never held while anything else is called. An entry
// that is removed is retired, not freed: it lasts until no walk can be reading it, and until the
// frames that name it have had time to be resolved.
#ifndef CAMEO_AGENT_UNWIND_CODE_INDEX_H
#define CAMEO_AGENT_UNWIND_CODE_INDEX_H

#include "agent/unwind/eh_frame.h"
#include "agent/unwind/frame.h"
#include "agent/unwind/pdata.h"

#include <stdatomic.h>

/// What the entries may take in all. Past it, new code is unknown.
#define CODE_INDEX_MAX_BYTES ((size_t)64 << 20)

#define CODE_MAX_BUILD_ID 32

typedef enum {
    CODE_LIBRARY,
    CODE_IMAGE,       // all the ReadyToRun code of one file
    CODE_PRECOMPILED, // one function of an image; never in the index
    CODE_JITTED,
    CODE_DYNAMIC,
    CODE_STUB, // one that the runtime has named
    CODE_KIND_COUNT
} code_kind;

/// Memory that the runtime takes for a body because of the agent, and does not free with that body.
typedef enum {
    CODE_LEAK_INLINE_TREE,
    CODE_LEAK_IL_MAP,
    CODE_LEAK_COUNT
} code_leak;

typedef struct {
    eh_frame frames;
    uintptr_t bias;
    uint64_t identity; // a hash of its name and build id
    uint8_t build_id[CODE_MAX_BUILD_ID];
    size_t build_id_size;
    bool present;                // in the loader's list, when last seen
    uint8_t swaps_until_trusted; // refreshes, with both loads and closes, that it must outlast
    bool is_ambiguous; // the samples now waiting may be of another library at this address
} code_library;

typedef struct code_entry {
    // Set before it is added, and then constant.
    uintptr_t start;
    uint32_t size;
    uint8_t kind; // code_kind
    uint8_t tier; // recording_tier
    bool generic;
    bool is_hook; // a CODE_STUB that is nativemem's, not the runtime's
    union {
        code_library *library;
        pdata_table functions;
    };
    uintptr_t function, module; // the runtime's ids
    uint32_t token;
    const char *name; // a library's path; the name of a dynamic method or a stub

    _Atomic uint32_t runtime_bytes[CODE_LEAK_COUNT];

    // The index's own.
    uint64_t handle;
    struct code_entry *next_retired;
    _Atomic uint32_t below; // the slot of the entry before it, in the granule where it starts
    uint32_t bytes;
    uint32_t retired_epoch, retired_ms;
    atomic_bool retired;
    atomic_bool sampled; // since a module was last unloaded
    uint32_t extra_bytes;
    void *extra;

    // Under the code map's lock.
    bool described;
    uint32_t id, method; // in the recording

    _Alignas(8) uint8_t data[]; // what `library`, `functions` and `name` point to
} code_entry;

// Async-signal-safe.

/// Entries found between these two calls stay readable.
unsigned code_index_enter(void);
void code_index_leave(unsigned ticket);

code_entry *code_index_find(uintptr_t address);

/// The entry, live or retired, that has `handle`, or NULL.
code_entry *code_index_get(uint64_t handle);

/// Changes just after an entry of this kind is retired, and as the index opens or closes.
uint32_t code_index_retirements(code_kind kind);

static inline void code_entry_mark_sampled(code_entry *entry)
{
    // Tested first, so that threads in the same code do not contend for its cache line.
    if (!atomic_load_explicit(&entry->sampled, memory_order_relaxed))
        atomic_store_explicit(&entry->sampled, true, memory_order_relaxed);
}

// On any thread, at any time.

bool code_index_is_open(void);

/// A zeroed entry with `data_size` bytes of data, or NULL.
code_entry *code_entry_new(code_kind kind, uintptr_t start, size_t size, size_t data_size);
void code_entry_free(code_entry *entry);

/// Takes `entry`, and retires whatever it overlaps. Returns its handle, or frees it and
/// returns 0 if there is no room.
uint64_t code_index_add(code_entry *entry);

/// The same, but it also returns 0 if there is an entry where this one starts.
uint64_t code_index_add_if_absent(code_entry *entry);

/// Puts `extra`, a block of `size` bytes from malloc or NULL, in the entry, to be freed with it,
/// and returns the one that was there. With no room for it, frees it and leaves the entry none.
void *code_index_swap_extra(code_entry *entry, void *extra, size_t size);

/// Retires the code of `function` that starts at `start`, if it is there.
void code_index_remove(uintptr_t start, uintptr_t function);

/// The sum of `runtime_bytes` over every entry that has been retired, in any recording.
size_t code_index_leaked_bytes(code_leak leak);

/// What the entries and their tables take from malloc.
size_t code_index_allocated_bytes(void);

/// Whether an entry that held `address` has been retired, and not yet freed.
bool code_index_has_retired(uintptr_t address);

// On one thread at a time. Entries are freed only by the last two, so it needs no ticket.

bool code_index_open(void);

/// Whether an entry has been dropped because the index was full.
bool code_index_has_overflowed(void);

/// Yields every entry, live or retired, then NULL. `position` starts at 0.
code_entry *code_index_next(uint32_t *position);

/// Frees the retired entries that have expired.
void code_index_collect(uint32_t now_ms);

void code_index_close(void);

#endif
