// The addresses of the sampled blocks that have not been freed. Every `free` looks here, so the
// table is static, and needs no gate. Lock-free, and calls nothing, but for blocks_clear.
#ifndef CAMEO_AGENT_NATIVEMEM_BLOCKS_H
#define CAMEO_AGENT_NATIVEMEM_BLOCKS_H

#include "util/hash_table.h"

#include <stdatomic.h>

enum {
    BLOCKS_BUCKET_BITS = 15
};

/// One sampling of one address: a later block at that address is another. 0 is none.
typedef uint64_t block_id;

/// For each bucket, a bit for each slot in use.
extern __attribute__((visibility("hidden"))) _Atomic uint8_t blocks_used[1 << BLOCKS_BUCKET_BITS];

/// False for nearly every address that is not in the table, and for none that is.
static inline bool blocks_may_hold(uintptr_t address)
{
    size_t bucket = hash_to_bits(address >> 3 << 19, BLOCKS_BUCKET_BITS);
    return atomic_load_explicit(&blocks_used[bucket], memory_order_relaxed) != 0;
}

/// Replaces any block at that address. 0 if there is no room.
block_id blocks_add(uintptr_t address);

/// Removes and returns the block at that address, if there is one.
block_id blocks_take(uintptr_t address);

/// Undoes blocks_take, if there is room.
void blocks_put_back(block_id id);

bool blocks_has(block_id id);
void blocks_remove(block_id id);

/// Empties the table, and gives its memory back.
void blocks_clear(void);

#endif
