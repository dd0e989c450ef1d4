// The command's hash_map: from 64-bit keys to 32-bit indexes. A zeroed map is empty.
// It ends the command when memory runs out.
#ifndef CAMEO_UTIL_COMMAND_MAP_H
#define CAMEO_UTIL_COMMAND_MAP_H

#include "util/hash_map.h"

#define MAP_ABSENT UINT32_MAX

typedef hash_table index_map;

static inline uint64_t map_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/// Mixes a key. It differs from run to run, so that no file can be made to collide.
uint64_t map_hash(uint64_t key);

/// The value of `key`, or MAP_ABSENT.
uint32_t map_get(const index_map *map, uint64_t key);

/// The value of `key`, which becomes `value` if it had none.
uint32_t map_intern(index_map *map, uint64_t key, uint32_t value);

/// Starts to load the slot of a key that is about to be looked up.
void map_prefetch(const index_map *map, uint64_t key);

void map_set(index_map *map, uint64_t key, uint32_t value);
void map_free(index_map *map);

#endif
