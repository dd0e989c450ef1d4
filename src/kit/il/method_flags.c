// Stores a byte of flags for each method, in an array for each module. Calls malloc.
#include "kit/il/method_flags.h"

#include "util/hash_map.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_MASK = 0xFFFFFF,
    METHOD_TABLE = 0x06000000,
};

typedef struct {
    size_t size;
    uint8_t rows[];
} module_flags;

static hash_map by_module;

static module_flags *find(cameo_module_id module)
{
    return (module_flags *)(uintptr_t)hash_map_get(&by_module, module.value);
}

static uint8_t *flags_of(cameo_module_id module, cameo_method_def method)
{
    module_flags *all = find(module);
    const size_t row = method.value & ROW_MASK;
    return all && row < all->size ? &all->rows[row] : NULL;
}

unsigned cameo__il_flags(cameo_module_id module, cameo_method_def method)
{
    const uint8_t *flags = flags_of(module, method);
    return flags ? *flags : 0;
}

static uint8_t *grow(cameo_module_id module, size_t row)
{
    module_flags *old = find(module);
    const size_t size = 2 * row + 64;
    module_flags *all = calloc(1, sizeof *all + size);
    if (!all || !hash_map_set(&by_module, module.value, (uintptr_t)all)) {
        free(all);
        return NULL;
    }
    if (old)
        memcpy(all->rows, old->rows, old->size);
    free(old);
    all->size = size;
    return &all->rows[row];
}

bool cameo__il_add_flags(cameo_module_id module, cameo_method_def method, unsigned flags)
{
    uint8_t *known = flags_of(module, method);
    if (!known)
        known = grow(module, method.value & ROW_MASK);
    if (known)
        *known |= (uint8_t)flags;
    else
        cameo__il_remove_flags(module, IL_WHOLE_MODULE, IL_MODULE_TRACKED);
    return known != NULL; // NOLINT(clang-analyzer-unix.Malloc): the map holds it, as a number
}

void cameo__il_remove_flags(cameo_module_id module, cameo_method_def method, unsigned flags)
{
    uint8_t *known = flags_of(module, method);
    if (known)
        *known &= (uint8_t)~flags;
}

// With null `items` it only counts.
static size_t collect(unsigned flags, bool modules, cameo_module_method *items)
{
    size_t count = 0;
    const hash_pair *pairs = by_module.slots;
    for (size_t i = 0; i < by_module.capacity; i++) {
        const module_flags *it = (const module_flags *)(uintptr_t)pairs[i].value;
        for (uint32_t row = modules ? 0 : 1; it && row < (modules ? 1 : it->size); row++) {
            if ((it->rows[row] & flags) && items)
                items[count] = (cameo_module_method){{pairs[i].key}, {METHOD_TABLE | row}};
            count += (it->rows[row] & flags) != 0;
        }
    }
    return count;
}

cameo_module_method_list_result cameo__il_with_flags(cameo_scope *s, unsigned flags, bool modules)
{
    cameo_module_method *items =
        cameo_scope_alloc_array(s, collect(flags, modules, NULL) + 1, sizeof *items);
    if (!items)
        return (cameo_module_method_list_result){.hr = CAMEO_E_OUTOFMEMORY};
    return (cameo_module_method_list_result){CAMEO_OK, {items, collect(flags, modules, items)}};
}

void cameo__il_clear_module(cameo_module_id module)
{
    free(find(module));
    hash_map_set(&by_module, module.value, 0);
}

void cameo__il_clear_modules(void)
{
    const hash_pair *pairs = by_module.slots;
    for (size_t i = 0; i < by_module.capacity; i++)
        free((void *)(uintptr_t)pairs[i].value);
    hash_map_clear(&by_module);
}
