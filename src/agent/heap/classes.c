// Keeps the classes in a table of fixed size, in which a new one may displace an old one. A slot's
// version is odd while it is written, and a reader that sees it change takes the class as unknown.
#include "agent/heap/classes.h"

#include "agent/heap/method_table.h"
#include "util/hash_table.h"

#include <stdatomic.h>

enum {
    SLOT_BITS = 13,
    PROBES = 8,
    QUEUE_BITS = 9,
    MAX_BASES = 8,
    CLASS_WORDS = sizeof(heap_class) / sizeof(uintptr_t),
};

typedef union {
    heap_class value;
    uintptr_t words[CLASS_WORDS];
} class_words;

typedef struct {
    _Atomic uint32_t version;
    _Atomic uintptr_t words[CLASS_WORDS]; // the first is the MethodTable
} slot;

static slot slots[(1 << SLOT_BITS) + PROBES];
static _Atomic uintptr_t queued[1 << QUEUE_BITS];
static atomic_bool is_usable_now;

bool heap_classes_are_usable(void)
{
    return is_usable_now;
}

void heap_classes_set_usable(bool is_usable)
{
    is_usable_now = is_usable;
}

static slot *first_slot(uintptr_t method_table)
{
    return &slots[hash_to_bits(hash_mix(method_table), SLOT_BITS)];
}

static bool read_slot(const slot *from, heap_class *found)
{
    class_words copy;
    uint32_t version = from->version;
    for (size_t i = 0; i < CLASS_WORDS; i++)
        copy.words[i] = from->words[i];
    *found = copy.value;
    return version % 2 == 0 && version == from->version;
}

static void write_slot(slot *to, const heap_class *value)
{
    class_words copy = {*value};
    to->version++;
    for (size_t i = 0; i < CLASS_WORDS; i++)
        to->words[i] = copy.words[i];
    to->version++;
}

bool heap_classes_get(uintptr_t method_table, heap_class *found)
{
    const slot *first = first_slot(method_table);
    for (const slot *at = first; method_table && at < first + PROBES; at++) {
        if (at->words[0] == method_table)
            return read_slot(at, found) && found->method_table == method_table;
    }
    return false;
}

void heap_classes_queue(uintptr_t method_table)
{
    queued[hash_to_bits(hash_mix(method_table), QUEUE_BITS)] = method_table;
}

void heap_classes_find(uintptr_t method_table, heap_class *found)
{
    if (heap_classes_get(method_table, found))
        return;
    heap_classes_queue(method_table);
    bool has_base = false;
    uintptr_t base = method_table;
    for (int depth = 0; base && !has_base && depth < MAX_BASES; depth++) {
        base = method_table_parent(base);
        has_base = heap_classes_get(base, found);
    }
    if (!has_base)
        *found = (heap_class){.kind = HEAP_OTHER};
    found->method_table = method_table;
    found->is_provisional = true;
}

// Classes that have no rule are displaced first, since they matter least.
void heap_classes_store(const heap_class *learned)
{
    slot *first = first_slot(learned->method_table);
    slot *chosen = first + learned->serial % PROBES;
    for (slot *at = first + PROBES; at-- > first;) {
        heap_class there;
        read_slot(at, &there);
        if (!there.method_table || (chosen->words[0] && there.kind == HEAP_OTHER))
            chosen = at;
    }
    write_slot(chosen, learned);
}

uintptr_t heap_classes_take_queued(size_t *position)
{
    for (; *position < 1 << QUEUE_BITS; ++*position) {
        if (queued[*position])
            return atomic_exchange(&queued[(*position)++], 0);
    }
    return 0;
}

void heap_classes_remove(uintptr_t loader_module)
{
    for (slot *at = slots; at < slots + sizeof slots / sizeof *slots; at++) {
        heap_class there;
        if (at->words[0] && read_slot(at, &there) &&
            (!loader_module || there.loader_module == loader_module))
            write_slot(at, &(heap_class){0});
    }
}
