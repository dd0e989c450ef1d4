// Open addressing, at most half full. Calls libc only.
#include "agent/base/id_map.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 256,
    MAX_CAPACITY = 1 << 18,
};

static id_pair *place_of(const id_map *map, uint64_t key)
{
    size_t mask = map->capacity - 1;
    size_t place = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15) >> 32 & mask;
    while (map->pairs[place].key != 0 && map->pairs[place].key != key)
        place = (place + 1) & mask;
    return &map->pairs[place];
}

uint64_t id_map_get(const id_map *map, uint64_t key)
{
    return map->pairs ? place_of(map, key)->value : 0;
}

static void grow(id_map *map)
{
    if (map->capacity == MAX_CAPACITY)
        id_map_clear(map);
    id_map old = *map;
    map->capacity = old.pairs ? old.capacity * 2 : FIRST_CAPACITY;
    map->pairs = calloc(map->capacity, sizeof *map->pairs);
    if (!map->pairs)
        *map = (id_map){0};
    for (size_t i = 0; map->pairs && old.pairs && i < old.capacity; i++)
        if (old.pairs[i].key != 0)
            *place_of(map, old.pairs[i].key) = old.pairs[i];
    free(old.pairs);
}

void id_map_put(id_map *map, uint64_t key, uint64_t value)
{
    if (map->count >= map->capacity / 2)
        grow(map);
    if (!map->pairs)
        return;
    id_pair *pair = place_of(map, key);
    map->count += pair->key == 0;
    *pair = (id_pair){key, value};
}

void id_map_clear(id_map *map)
{
    free(map->pairs);
    *map = (id_map){0};
}
