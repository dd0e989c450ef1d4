// Calls through the runtime's vtable.
// Generated from spec/enumerator.toml by `make generate`; edit that instead.
#include "kit/base/runtime.h"
#include <cameo/raw.h>

cameo_hr cameo_raw_enumerator_skip(cameo_enumerator enumerator, uint32_t count)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t);
    if (!enumerator.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(enumerator.object, 3, vtable_entry)(enumerator.object, count);
}

cameo_hr cameo_raw_enumerator_reset(cameo_enumerator enumerator)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *);
    if (!enumerator.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(enumerator.object, 4, vtable_entry)(enumerator.object);
}

cameo_hr cameo_raw_enumerator_clone(cameo_enumerator enumerator, cameo_enumerator *copy)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, cameo_enumerator *);
    if (!enumerator.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(enumerator.object, 5, vtable_entry)(enumerator.object, copy);
}

cameo_hr cameo_raw_enumerator_get_count(cameo_enumerator enumerator, uint32_t *count)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t *);
    if (!enumerator.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(enumerator.object, 6, vtable_entry)(enumerator.object, count);
}

cameo_hr cameo_raw_enumerator_next(cameo_enumerator enumerator, uint32_t capacity, void *items,
                                   uint32_t *count)
{
    typedef cameo_hr CAMEO_CALL vtable_entry(void *, uint32_t, void *, uint32_t *);
    if (!enumerator.object)
        return CAMEO_E_POINTER;
    return CAMEO__SLOT(enumerator.object, 7, vtable_entry)(enumerator.object, capacity, items,
                                                           count);
}
