// A hash table from one number to another. A zeroed one is empty. Calls libc only; takes no lock.
#ifndef CAMEO_AGENT_BASE_ID_MAP_H
#define CAMEO_AGENT_BASE_ID_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} id_pair;

typedef struct {
    id_pair *pairs;
    size_t count, capacity;
} id_map;

/// 0 if the key is absent.
uint64_t id_map_get(const id_map *map, uint64_t key);

/// `key` is not 0. The table is a cache: past 131,072 keys (4 MB), or with no memory to grow, it
/// forgets what it held.
void id_map_put(id_map *map, uint64_t key, uint64_t value);

void id_map_clear(id_map *map);

#endif
