// The runtime that the profiler is loaded in, and how its COM objects are called.
//
// Ids, tokens and statuses cross the vtable as one-field structs. SysV x64, Windows x64 and arm64
// all pass and return such a struct exactly as they do its field.
#ifndef KIT_BASE_RUNTIME_H
#define KIT_BASE_RUNTIME_H

#include <cameo/status.h>
#include <cameo/types.h>
#include <stdatomic.h>

typedef void (*cameo__method)(void);

// The method in a slot of a COM object's vtable, as a function of the given type.
#define CAMEO__SLOT(object, slot, type) ((type *)(*(const cameo__method *const *)(object))[slot])

struct cameo__runtime {
    void *info; // every version of ICorProfilerInfo is this one pointer
    const struct cameo_profiler *profiler;
    atomic_int version; // publishes the two above; 0 while no profiler is loaded
    // Each is set by the part of the kit that needs it, so that other profilers do not link that
    // part.
    bool (*hook_hides_stack)(void); // on the calling thread; set before any managed code runs
    _Atomic(cameo__method) end_subscriptions;
    const struct cameo__rewrite_callbacks *rewrite_callbacks; // set as the library is loaded
};
extern struct cameo__runtime cameo__runtime;

static inline cameo_hr cameo__need_version(int needed)
{
    int version = atomic_load_explicit(&cameo__runtime.version, memory_order_acquire);
    if (version >= needed)
        return CAMEO_OK;
    return version == 0 ? CAMEO_E_NOT_LOADED : CAMEO_E_RUNTIME_TOO_OLD;
}

#endif
