// A hash_map of each index plus one, under a key that is masked by the run's random seed.
#include "util/command/map.h"

#include "util/command/memory.h"

static uint64_t seeded(uint64_t key)
{
    static const char seed; // its address is random
    return key ^ (uintptr_t)&seed;
}

uint64_t map_hash(uint64_t key)
{
    return hash_mix(seeded(key));
}

uint32_t map_get(const index_map *map, uint64_t key)
{
    return (uint32_t)hash_map_get(map, seeded(key)) - 1;
}

void map_prefetch(const index_map *map, uint64_t key)
{
    if (map->capacity)
        __builtin_prefetch(hash_table_slot(map, HASH_PAIRS, map_hash(key)));
}

static hash_pair *add(index_map *map, uint64_t key, uint32_t value)
{
    hash_pair *pair = hash_map_add(map, seeded(key), value + UINT64_C(1));
    return pair ? pair : memory_check(NULL);
}

uint32_t map_intern(index_map *map, uint64_t key, uint32_t value)
{
    return (uint32_t)add(map, key, value)->value - 1;
}

void map_set(index_map *map, uint64_t key, uint32_t value)
{
    add(map, key, value)->value = value + UINT64_C(1);
}

void map_free(index_map *map)
{
    hash_map_clear(map);
}
