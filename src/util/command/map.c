// Open addressing, at most half full.
#include "util/command/map.h"

#include "util/command/memory.h"

#include <stdlib.h>

struct map_slot {
    uint64_t key;
    uint32_t stored; // the value plus one, so that a zeroed slot reads as MAP_ABSENT
};

uint64_t map_hash(uint64_t key)
{
    static const char seed; // its address is random
    key = (key ^ (uintptr_t)&seed) * 0x9e3779b97f4a7c15;
    key = (key ^ key >> 32) * 0x9e3779b97f4a7c15;
    return key ^ key >> 32;
}

static struct map_slot *find(const index_map *map, uint64_t key)
{
    for (size_t i = map_hash(key);; i++) {
        struct map_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->stored || slot->key == key)
            return slot;
    }
}

static struct map_slot *claim(index_map *map, uint64_t key)
{
    if (map->count >= map->capacity / 2) {
        index_map old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 16;
        map->slots = memory_new(map->capacity, sizeof *map->slots);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].stored)
                *find(map, old.slots[i].key) = old.slots[i];
        free(old.slots);
    }
    struct map_slot *slot = find(map, key);
    map->count += !slot->stored;
    slot->key = key;
    return slot;
}

uint32_t map_get(const index_map *map, uint64_t key)
{
    return map->capacity ? find(map, key)->stored - 1 : MAP_ABSENT;
}

void map_prefetch(const index_map *map, uint64_t key)
{
    if (map->capacity)
        __builtin_prefetch(&map->slots[map_hash(key) & (map->capacity - 1)]);
}

uint32_t map_intern(index_map *map, uint64_t key, uint32_t value)
{
    struct map_slot *slot = claim(map, key);
    if (!slot->stored)
        slot->stored = value + 1;
    return slot->stored - 1;
}

void map_set(index_map *map, uint64_t key, uint32_t value)
{
    claim(map, key)->stored = value + 1;
}

void map_free(index_map *map)
{
    free(map->slots);
    *map = (index_map){0};
}
