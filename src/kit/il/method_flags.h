// Flags what has happened to each method since the profiler was loaded. Hold the IL lock.
#ifndef KIT_IL_METHOD_FLAGS_H
#define KIT_IL_METHOD_FLAGS_H

#include <cameo/scope.h>
#include <cameo/types.h>

// The flags of a method.
enum {
    IL_JITTED = 1 << 0,
    IL_RAN_PRECOMPILED = 1 << 1,
    IL_INLINED = 1 << 2, // the JIT was allowed to
    IL_EDITED = 1 << 3,
    IL_REJIT_REQUESTED = 1 << 4,
    IL_PRECOMPILED_IS_STALE = 1 << 5, // that code holds a copy of a method that has been changed
};

// The flags of a module, which are kept as those of its nil method. IL_RAN_PRECOMPILED is set for
// any of its methods, and IL_PRECOMPILED_IS_STALE for all of them.
enum {
    IL_MODULE_TRACKED = 1 << 6, // from its load on, with no flag lost
    IL_MODULE_PRECOMPILED = 1 << 7,
};

#define IL_WHOLE_MODULE ((cameo_method_def){0})

unsigned cameo__il_flags(cameo_module_id module, cameo_method_def method);

// False if memory runs out. The module is then no longer IL_MODULE_TRACKED.
bool cameo__il_add_flags(cameo_module_id module, cameo_method_def method, unsigned flags);
void cameo__il_remove_flags(cameo_module_id module, cameo_method_def method, unsigned flags);

// The methods that have any of these flags; or with `modules`, the modules that do.
cameo_module_method_list_result cameo__il_with_flags(cameo_scope *s, unsigned flags, bool modules);

void cameo__il_clear_module(cameo_module_id module);
void cameo__il_clear_modules(void);

#endif
