// A byte for each method, in an array for each module. Calls malloc.
#include "kit/il/method_flags.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_MASK = 0xFFFFFF,
    METHOD_TABLE = 0x06000000,
};

typedef struct module_history {
    struct module_history *next;
    cameo_module_id module;
    uint8_t *facts; // by row
    size_t size;
} module_history;

static module_history *histories; // the latest to be used is first

static module_history *find(cameo_module_id module)
{
    for (module_history **link = &histories; *link; link = &(*link)->next) {
        module_history *found = *link;
        if (found->module.value != module.value)
            continue;
        *link = found->next;
        found->next = histories;
        return histories = found;
    }
    return NULL;
}

static uint8_t *facts_of(cameo_module_id module, cameo_method_def method)
{
    const module_history *history = find(module);
    const size_t row = method.value & ROW_MASK;
    return history && row < history->size ? &history->facts[row] : NULL;
}

unsigned cameo__il_facts(cameo_module_id module, cameo_method_def method)
{
    const uint8_t *facts = facts_of(module, method);
    return facts ? *facts : 0;
}

static uint8_t *make_room(cameo_module_id module, size_t row)
{
    module_history *history = find(module);
    if (!history) {
        if (!(history = malloc(sizeof *history)))
            return NULL;
        *history = (module_history){.next = histories, .module = module};
        histories = history;
    }
    const size_t size = 2 * row + 64;
    uint8_t *facts = realloc(history->facts, size);
    if (!facts)
        return NULL;
    memset(facts + history->size, 0, size - history->size);
    history->facts = facts;
    history->size = size;
    return &facts[row];
}

bool cameo__il_add_facts(cameo_module_id module, cameo_method_def method, unsigned facts)
{
    uint8_t *known = facts_of(module, method);
    if (!known)
        known = make_room(module, method.value & ROW_MASK);
    if (known)
        *known |= (uint8_t)facts;
    else
        cameo__il_remove_facts(module, IL_WHOLE_MODULE, IL_MODULE_WATCHED);
    return known != NULL;
}

void cameo__il_remove_facts(cameo_module_id module, cameo_method_def method, unsigned facts)
{
    uint8_t *known = facts_of(module, method);
    if (known)
        *known &= (uint8_t)~facts;
}

// With null `items` it only counts.
static size_t collect(unsigned facts, bool modules, cameo_module_method *items)
{
    size_t count = 0;
    for (const module_history *it = histories; it; it = it->next) {
        for (uint32_t row = modules ? 0 : 1; row < it->size && (row == 0 || !modules); row++) {
            if ((it->facts[row] & facts) && items)
                items[count] = (cameo_module_method){it->module, {METHOD_TABLE | row}};
            count += (it->facts[row] & facts) != 0;
        }
    }
    return count;
}

cameo_module_method_list_result cameo__il_with_facts(cameo_scope *s, unsigned facts, bool modules)
{
    cameo_module_method *items =
        cameo_scope_alloc_array(s, collect(facts, modules, NULL) + 1, sizeof *items);
    if (!items)
        return (cameo_module_method_list_result){.hr = CAMEO_E_OUTOFMEMORY};
    return (cameo_module_method_list_result){CAMEO_OK, {items, collect(facts, modules, items)}};
}

static void forget_first(void)
{
    module_history *first = histories;
    histories = first->next;
    free(first->facts);
    free(first);
}

void cameo__il_forget_module(cameo_module_id module)
{
    if (find(module))
        forget_first();
}

void cameo__il_forget_modules(void)
{
    while (histories)
        forget_first();
}
