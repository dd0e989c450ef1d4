// Compares a module's PE stamp with the one that it was loaded with, by reads that cannot fault.
#include "agent/code/modules.h"

#include "agent/unwind/memory.h"
#include "util/hash_map.h"
#include "util/pe.h"

#include <pthread.h>

enum {
    INTACT = 1,
    DAMAGED,
    MAX_TYPE_DEPTH = 8,
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static hash_map builds, verdicts, lifetimes; // by module
static hash_map by_name;                     // by its hash

/// 0 if the headers or the metadata cannot be read.
static uint64_t identify(const cameo_module_info2 *info)
{
    pe_image image;
    pe_open(&image, info->base, info->flags & CAMEO_MODULE_FLAT_LAYOUT, memory_read);
    pe_range metadata = pe_metadata(&image);
    char signature[4], last;
    bool is_readable = pe_read(&image, metadata.address, signature, sizeof signature) &&
                       memcmp(signature, "BSJB", 4) == 0 &&
                       pe_read(&image, (uint64_t)metadata.address + metadata.size - 1, &last, 1);
    return is_readable ? (uint64_t)image.stamp << 32 | image.size : 0;
}

static uint64_t get(const hash_map *map, cameo_module_id module)
{
    pthread_mutex_lock(&mutex);
    uint64_t value = hash_map_get(map, module.value);
    pthread_mutex_unlock(&mutex);
    return value;
}

static void put(hash_map *map, cameo_module_id module, uint64_t value)
{
    pthread_mutex_lock(&mutex);
    hash_map_cache(map, module.value, value);
    pthread_mutex_unlock(&mutex);
}

static uint64_t hash_of_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    size_t length = strlen(name);
    bool has_extension = length > 4 && strcmp(name + length - 4, ".dll") == 0;
    return hash_bytes(HASH_BYTES_START, name, has_extension ? length - 4 : length);
}

void modules_add(cameo_module_id module, const cameo_module_info2 *info)
{
    bool is_collectible = info->flags & CAMEO_MODULE_COLLECTIBLE;
    put(&builds, module, info->base ? identify(info) : 0);
    put(&verdicts, module, 0);
    put(&lifetimes, module, is_collectible ? MODULE_COLLECTIBLE : MODULE_PERMANENT);
    pthread_mutex_lock(&mutex);
    if (!is_collectible)
        hash_map_add(&by_name, hash_of_name(info->name), module.value);
    pthread_mutex_unlock(&mutex);
}

void modules_remove(cameo_module_id module)
{
    put(&builds, module, 0);
    put(&lifetimes, module, MODULE_ABSENT);
}

module_lifetime modules_lifetime(cameo_module_id module)
{
    return (module_lifetime)get(&lifetimes, module);
}

cameo_module_id modules_find(const char *name)
{
    pthread_mutex_lock(&mutex);
    cameo_module_id module = {hash_map_get(&by_name, hash_of_name(name))};
    pthread_mutex_unlock(&mutex);
    return module;
}

static bool can_read_memory(void)
{
    int ours = 0, copy;
    return memory_read((uintptr_t)&ours, &copy, sizeof copy);
}

static bool check(cameo_scope *s, cameo_module_id module)
{
    cameo_module_info2_result info = cameo_get_module_info2(s, module);
    if (cameo_failed(info.hr) || !info.value.base || !(info.value.flags & CAMEO_MODULE_DISK))
        return true;
    uint64_t loaded = get(&builds, module);
    uint64_t now = identify(&info.value);
    return now ? !loaded || now == loaded : !can_read_memory();
}

bool modules_is_intact(cameo_scope *s, cameo_module_id module)
{
    uint64_t verdict = module.value ? get(&verdicts, module) : INTACT;
    if (!verdict) {
        verdict = check(s, module) ? INTACT : DAMAGED;
        put(&verdicts, module, verdict);
    }
    return verdict == INTACT;
}

static bool can_name_types(cameo_scope *s, cameo_class_id_list types, int depth)
{
    for (size_t i = 0; i < types.count && depth < MAX_TYPE_DEPTH; i++) {
        cameo_class_info2 type = cameo_get_class_id_info2(s, types.items[i]).value;
        if (!modules_is_intact(s, type.module) || !can_name_types(s, type.type_args, depth + 1))
            return false;
    }
    return true;
}

bool modules_can_name(cameo_scope *s, cameo_function_id function)
{
    cameo_mark mark = cameo_scope_mark(s);
    cameo_function_info2 info = cameo_get_function_info2(s, function, (cameo_frame_info){0}).value;
    cameo_class_id_list owner = {.items = &info.class_id, .count = info.class_id.value != 0};
    bool can = modules_is_intact(s, info.module) && can_name_types(s, owner, 0) &&
               can_name_types(s, info.type_args, 0);
    cameo_scope_reset(s, mark);
    return can;
}

bool modules_can_name_class(cameo_scope *s, cameo_class_id id)
{
    return can_name_types(s, (cameo_class_id_list){.items = &id, .count = 1}, 0);
}

void modules_tick(void)
{
    pthread_mutex_lock(&mutex);
    hash_map_clear(&verdicts);
    pthread_mutex_unlock(&mutex);
}

void modules_reset(void)
{
    pthread_mutex_lock(&mutex);
    hash_map_clear(&verdicts);
    hash_map_clear(&builds);
    hash_map_clear(&lifetimes);
    hash_map_clear(&by_name);
    pthread_mutex_unlock(&mutex);
}
