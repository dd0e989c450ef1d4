// What the rewriting of IL does around callbacks and ReJIT requests. It is reached through this
// table, so that a profiler that rewrites nothing neither links it nor pays for it.
#ifndef KIT_HOST_REWRITE_CALLBACKS_H
#define KIT_HOST_REWRITE_CALLBACKS_H

#include "kit/host/instance.h"

typedef struct cameo__method_batch {
    uint32_t count;
    const cameo_module_id *modules;
    const cameo_method_def *methods;
} cameo__method_batch;

// Those that are given `self` deliver the callback themselves.
typedef struct cameo__rewrite_callbacks {
    void (*start)(void);
    void (*stop)(void);
    void (*module_loaded)(cameo_module_id module);
    void (*module_unloading)(cameo_module_id module);
    cameo_hr (*compile)(cameo__instance *self, cameo_function_id function, cameo_bool32 may_block);
    bool (*allows_inlining)(const cameo__instance *self, cameo_function_id callee);
    bool (*allows_precompiled)(cameo_function_id function);
    void (*precompiled_found)(cameo_function_id function);
    cameo_hr (*rejit)(cameo__instance *self, cameo_module_id module, cameo_method_def method,
                      cameo_function_control control);
    // `flags` are zero for cameo_request_rejit.
    cameo_hr (*request_rejit)(uint32_t flags, cameo__method_batch batch);
    cameo_hr (*request_revert)(cameo__method_batch batch, cameo_hr *statuses);
} cameo__rewrite_callbacks;

// RequestReJITWithInliners, kept from crashing .NET 6.
cameo_hr cameo__request_with_inliners(uint32_t flags, cameo__method_batch batch);

// Whether the runtime may use precompiled code of the module.
bool cameo__is_precompiled(cameo_module_id module);

#endif
