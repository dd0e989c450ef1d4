// Calls through the runtime's vtable.
// Generated from spec/method_malloc.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

void *cameo_raw_method_malloc_alloc(cameo_method_malloc allocator, uint32_t size)
{
    typedef void *CAMEO_CALL vtable_entry(void *, uint32_t);
    if (!allocator.object)
        return NULL;
    return CAMEO__SLOT(allocator.object, 3, vtable_entry)(allocator.object, size);
}
