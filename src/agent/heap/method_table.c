// Holds the layout of the runtime's MethodTable and EEClass, from its vm/methodtable.h and
// vm/class.h.
#include "agent/heap/method_table.h"

#include "agent/unwind/memory.h"

enum {
    PARENT = 16,
    MODULE = 24,    // the loader module, until .NET 8
    AUXILIARY = 32, // which from .NET 9 holds the loader module
    AUXILIARY_LOADER_MODULE = 8,
    EE_CLASS = 40, // or, with a tag, the canonical MethodTable
    TAG_MASK = 3,
    EE_CLASS_METHOD_TABLE = 16,
};

static bool has_auxiliary_module;

static uintptr_t word_at(uintptr_t base, size_t offset)
{
    uintptr_t word;
    return base && memory_read(base + offset, &word, sizeof word) ? word : 0;
}

// The second half of the first word, which counts the header before the object too.
size_t method_table_instance_size(uintptr_t method_table)
{
    size_t size = word_at(method_table, 0) >> 32;
    return size > sizeof(uintptr_t) ? size - sizeof(uintptr_t) : 0;
}

uintptr_t method_table_parent(uintptr_t method_table)
{
    return word_at(method_table, PARENT);
}

uintptr_t method_table_canonical(uintptr_t method_table)
{
    uintptr_t ee_class = word_at(method_table, EE_CLASS);
    if (ee_class & TAG_MASK) {
        uintptr_t canonical = ee_class & ~(uintptr_t)TAG_MASK;
        if (method_table_instance_size(method_table) != method_table_instance_size(canonical))
            return 0;
        method_table = canonical;
        ee_class = word_at(canonical, EE_CLASS);
    }
    return word_at(ee_class, EE_CLASS_METHOD_TABLE) == method_table ? method_table : 0;
}

uintptr_t method_table_loader_module(uintptr_t method_table)
{
    return has_auxiliary_module ? word_at(word_at(method_table, AUXILIARY), AUXILIARY_LOADER_MODULE)
                                : word_at(method_table, MODULE);
}

bool method_table_calibrate(uintptr_t method_table, uintptr_t parent, uintptr_t module)
{
    has_auxiliary_module =
        word_at(word_at(method_table, AUXILIARY), AUXILIARY_LOADER_MODULE) == module;
    return method_table_parent(method_table) == parent &&
           method_table_canonical(method_table) == method_table &&
           method_table_loader_module(method_table) == module;
}
