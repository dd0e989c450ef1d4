// Calls IUnknown on the runtime's objects. Calls the scope.
#include "kit/base/runtime.h"

#include <cameo/raw.h>

cameo_hr cameo_raw_query_interface(void *object, const cameo_guid *iid, void **out)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, const cameo_guid *, void **);
    *out = NULL;
    if (!object)
        return CAMEO_E_POINTER;
    CAMEO_CHECK(CAMEO__SLOT(object, 0, vtable_entry)(object, iid, out));
    return *out ? CAMEO_OK : CAMEO_E_NOINTERFACE;
}

typedef uint32_t CAMEO_CALL counting_entry(void *);

uint32_t cameo_raw_add_ref(void *object)
{
    return object ? CAMEO__SLOT(object, 1, counting_entry)(object) : 0;
}

uint32_t cameo_raw_release(void *object)
{
    return object ? CAMEO__SLOT(object, 2, counting_entry)(object) : 0;
}

static void release(void *object)
{
    cameo_raw_release(object);
}

cameo_hr cameo_scope_own(cameo_scope *s, void *object)
{
    return object ? cameo_scope_defer(s, release, object) : CAMEO_E_NOINTERFACE;
}
