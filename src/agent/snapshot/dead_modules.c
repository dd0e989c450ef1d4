// Takes a dead module's classes out of its table, so that they read as not loaded. No thread runs
// the code of such a module, so none will load them again.
#include "agent/snapshot/dead_modules.h"

#include "agent/code/type_lookup.h"
#include "agent/snapshot/lookup_map.h"
#include "agent/unwind/memory.h"
#include "util/hash_map.h"

#include <pthread.h>

enum {
    ROW_MASK = 0xffffff,
    NO_FIELD = 0x04000000,
};

typedef struct {
    uintptr_t *cell, class_id;
} hidden_class;

// The API does not list modules during a collection.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct {
    bool is_on, has_missed;
    cameo_module_id *modules; // the collectible ones
    size_t count, capacity;
} watched;

static struct {
    size_t classes_at; // in a Module; 0 if not found
    cameo_app_domain_id domain;
    hash_map modules;
    hidden_class *hidden;
    size_t count, capacity;
} dead;

// NULL if there is no room for one more.
static void *make_room(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    items = realloc(items, (2 * count + 64) * size);
    if (items)
        *capacity = 2 * count + 64;
    return items;
}

void dead_modules_watch(bool is_on)
{
    pthread_mutex_lock(&mutex);
    free(watched.modules);
    memset(&watched, 0, sizeof watched);
    watched.is_on = is_on;
    pthread_mutex_unlock(&mutex);
}

void dead_modules_add(cameo_module_id module, const cameo_module_info2 *info)
{
    pthread_mutex_lock(&mutex);
    if (watched.is_on && info->flags & CAMEO_MODULE_COLLECTIBLE) {
        void *grown = make_room(watched.modules, watched.count, &watched.capacity, sizeof module);
        watched.has_missed |= !grown;
        if (grown) {
            watched.modules = grown;
            watched.modules[watched.count++] = module;
        }
    }
    pthread_mutex_unlock(&mutex);
}

bool dead_modules_prepare(cameo_scope *s)
{
    type_lookup string = {0};
    dead.classes_at = 0;
    if (!type_lookup_resolve(s, &string, "System.Private.CoreLib", "System.String"))
        return false;
    cameo_assembly_id assembly = cameo_get_module_info(s, string.module).value.assembly;
    dead.domain = cameo_get_assembly_info(s, assembly).value.app_domain;
    uintptr_t wanted = type_lookup_class(s, &string).value, found;
    size_t row = string.token.value & ROW_MASK;
    for (size_t at = sizeof found; wanted && at < MODULE_SIZE && !dead.classes_at;
         at += sizeof found) {
        lookup_map map;
        if (memory_read(string.module.value + at, &map, sizeof map) && !map.next &&
            row < map.count && memory_read(map.rows + row * sizeof found, &found, sizeof found) &&
            found == wanted)
            dead.classes_at = at;
    }
    return dead.classes_at && dead.domain.value;
}

// Calls `visit` with the cell of each loaded class, until it returns false.
static bool visit_classes(cameo_module_id module, bool (*visit)(uintptr_t *cell, void *context),
                          void *context)
{
    for (const lookup_map *map = (const lookup_map *)(module.value + dead.classes_at);
         map && map->rows; map = (const lookup_map *)map->next)
        for (uintptr_t *cell = (uintptr_t *)map->rows, *end = cell + map->count; cell < end; cell++)
            if (*cell && !visit(cell, context))
                return false;
    return true;
}

// Asked for a field that does not exist, the API first says that a dead module is incomplete. It
// says so of a class that is still loading too, which therefore does not count.
static bool judge(uintptr_t *cell, void *is_dead) // NOLINT(readability-non-const-parameter)
{
    cameo_class_id id = {*cell};
    uint32_t arguments;
    void *address;
    if (cameo_failed(cameo_raw_get_class_id_info2(id, NULL, NULL, NULL, 0, &arguments, NULL)))
        return true;
    *(bool *)is_dead = cameo_hr_equal(cameo_raw_get_app_domain_static_address(
                                          id, (cameo_field_def){NO_FIELD}, dead.domain, &address),
                                      CAMEO_E_DATAINCOMPLETE);
    return false;
}

static bool hide_class(uintptr_t *cell, void *unused)
{
    (void)unused;
    void *grown = make_room(dead.hidden, dead.count, &dead.capacity, sizeof *dead.hidden);
    if (!grown)
        return false;
    dead.hidden = grown;
    dead.hidden[dead.count++] = (hidden_class){cell, *cell};
    *cell = 0;
    return true;
}

bool dead_modules_hide(void)
{
    pthread_mutex_lock(&mutex);
    bool has_succeeded = !watched.has_missed;
    for (size_t i = 0; i < watched.count && has_succeeded; i++) {
        cameo_module_id module = watched.modules[i];
        bool is_dead = false;
        visit_classes(module, judge, &is_dead);
        has_succeeded = !is_dead || (hash_map_set(&dead.modules, module.value, true) &&
                                     visit_classes(module, hide_class, NULL));
    }
    pthread_mutex_unlock(&mutex);
    return has_succeeded;
}

bool dead_modules_is_hidden(cameo_module_id module)
{
    return hash_map_get(&dead.modules, module.value);
}

void dead_modules_restore(void)
{
    for (size_t i = 0; i < dead.count; i++)
        *dead.hidden[i].cell = dead.hidden[i].class_id;
    free(dead.hidden);
    dead.hidden = NULL;
    dead.count = dead.capacity = 0;
    hash_map_clear(&dead.modules);
}
