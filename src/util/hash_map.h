// A hash table from one 64-bit number to another, in memory from calloc and at most half full. A
// zeroed map is empty, and the value 0 means that a key is absent. It takes no lock.
#ifndef CAMEO_UTIL_HASH_MAP_H
#define CAMEO_UTIL_HASH_MAP_H

#include "util/hash_table.h"

typedef hash_table hash_map;

typedef struct {
    uint64_t key, value;
} hash_pair;

static inline bool hash_pair_has_key(const void *pair, const void *key)
{
    return ((const hash_pair *)pair)->key == *(const uint64_t *)key;
}

static inline uint64_t hash_pair_hash(const void *pair)
{
    return hash_mix(((const hash_pair *)pair)->key);
}

#define HASH_PAIRS ((hash_layout){sizeof(hash_pair), hash_pair_has_key, hash_pair_hash})

/// The pair of `key`, or the free one where it belongs. The map has a capacity.
static inline hash_pair *hash_map_find(const hash_map *map, uint64_t key)
{
    return hash_table_find(map, HASH_PAIRS, hash_mix(key), &key);
}

static inline uint64_t hash_map_get(const hash_map *map, uint64_t key)
{
    return map->capacity ? hash_map_find(map, key)->value : 0;
}

/// The pair of `key`, which gets `value`, not 0, if it had none. NULL if memory runs out.
static inline hash_pair *hash_map_add(hash_map *map, uint64_t key, uint64_t value)
{
    if (map->count >= map->capacity / 2) {
        size_t capacity = map->capacity ? 2 * map->capacity : 16;
        void *old = map->slots, *slots = calloc(capacity, sizeof(hash_pair));
        if (!slots)
            return NULL;
        hash_table_move(map, HASH_PAIRS, slots, capacity);
        free(old);
    }
    hash_pair *pair = hash_map_find(map, key);
    if (!pair->value) {
        *pair = (hash_pair){key, value};
        map->count++;
    }
    return pair;
}

/// Sets the value of `key`; 0 removes it. False if memory runs out, which changes nothing.
static inline bool hash_map_set(hash_map *map, uint64_t key, uint64_t value)
{
    if (!hash_map_get(map, key))
        return !value || hash_map_add(map, key, value);
    hash_pair *pair = hash_map_find(map, key);
    pair->value = value;
    if (!value)
        hash_table_remove(map, HASH_PAIRS, pair);
    return true;
}

static inline void hash_map_clear(hash_map *map)
{
    free(map->slots);
    *map = (hash_map){0};
}

/// hash_map_set for a map that is only a cache: past 131,072 keys (4 MB), or with no memory to
/// grow, it drops what it held.
static inline void hash_map_cache(hash_map *map, uint64_t key, uint64_t value)
{
    if (map->count >= 1 << 17)
        hash_map_clear(map);
    if (!hash_map_set(map, key, value))
        hash_map_clear(map);
}

#endif
