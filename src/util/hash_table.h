// The hash table: open addressing with linear probing, over slots of the caller's type. A slot of
// all zero bytes is free. It takes no lock, and is inline so that each user's layout folds into it.
//
// A table that a signal handler or an unlocked thread reads cannot move its slots, so those few use
// only the hash functions from here.
#ifndef CAMEO_UTIL_HASH_TABLE_H
#define CAMEO_UTIL_HASH_TABLE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define HASH_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)
#define HASH_BYTES_START UINT64_C(0xcbf29ce484222325)

/// A hash of 1 to 64 `bits`, by one multiplication.
static inline uint64_t hash_to_bits(uint64_t key, unsigned bits)
{
    return key * HASH_GOLDEN_RATIO >> (64 - bits);
}

/// A hash in which every bit depends on the whole key. No two keys share one.
static inline uint64_t hash_mix(uint64_t key)
{
    key *= HASH_GOLDEN_RATIO;
    key = (key ^ key >> 32) * HASH_GOLDEN_RATIO;
    return key ^ key >> 32;
}

/// FNV-1a, continued from `hash`.
static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/// A zeroed table is empty. The caller counts the slots that it fills, and leaves one free.
typedef struct {
    void *slots;
    size_t count, capacity; // the capacity is a power of two
} hash_table;

typedef struct {
    size_t slot_size; // at most 16
    bool (*has_key)(const void *slot, const void *key);
    uint64_t (*hash)(const void *slot); // of its key; only to move and to remove
} hash_layout;

#define HASH_INLINE __attribute__((always_inline)) static inline

/// The slot at `index`, which wraps around.
HASH_INLINE void *hash_table_slot(const hash_table *table, hash_layout layout, uint64_t index)
{
    return (char *)table->slots + (index & (table->capacity - 1)) * layout.slot_size;
}

HASH_INLINE bool hash_slot_is_free(const void *slot, hash_layout layout)
{
    uint64_t words[2] = {0};
    memcpy(words, slot, layout.slot_size);
    return !(words[0] | words[1]);
}

/// The slot that holds `key`, or the free one where it belongs; with a null key, always that one.
/// The table has a capacity.
HASH_INLINE void *hash_table_find(const hash_table *table, hash_layout layout, uint64_t hash,
                                  const void *key)
{
    for (;; hash++) {
        void *slot = hash_table_slot(table, layout, hash);
        if (hash_slot_is_free(slot, layout) || (key && layout.has_key(slot, key)))
            return slot;
    }
}

/// Moves the entries into `capacity` zeroed `slots`. The old slots are the caller's to free.
HASH_INLINE void hash_table_move(hash_table *table, hash_layout layout, void *slots,
                                 size_t capacity)
{
    hash_table old = *table;
    *table = (hash_table){slots, old.count, capacity};
    for (size_t i = 0; i < old.capacity; i++) {
        const void *slot = hash_table_slot(&old, layout, i);
        if (!hash_slot_is_free(slot, layout))
            memcpy(hash_table_find(table, layout, layout.hash(slot), NULL), slot, layout.slot_size);
    }
}

/// Frees a slot that is in use, and moves up the entries that were probed past it.
HASH_INLINE void hash_table_remove(hash_table *table, hash_layout layout, void *slot)
{
    size_t index = (size_t)((char *)slot - (char *)table->slots) / layout.slot_size;
    for (size_t gap = 1;; gap++) {
        void *next = hash_table_slot(table, layout, ++index);
        if (hash_slot_is_free(next, layout))
            break;
        if (((index - layout.hash(next)) & (table->capacity - 1)) >= gap) {
            memcpy(slot, next, layout.slot_size);
            slot = next;
            gap = 0;
        }
    }
    memset(slot, 0, layout.slot_size);
    table->count--;
}

#endif
