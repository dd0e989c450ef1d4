// The flags that would crash a runtime never reach it. The runtime here is a stand-in.
#include "kit/base/runtime.h"
#include "kit/host/event_mask.h"
#include "unit.h"

#include <cameo.h>

enum {
    SET_MASK = 16,
    GET_VERSION = 67,
    SET_MASK2 = 82
};

static uint16_t runtime_major, runtime_patch;
static unsigned masks_set;

static cameo_hr CAMEO_CALL set_mask(void *self, uint32_t low)
{
    masks_set++;
    return CAMEO_OK;
}

static cameo_hr CAMEO_CALL set_mask2(void *self, uint32_t low, uint32_t high)
{
    return set_mask(self, low);
}

static cameo_hr CAMEO_CALL get_version(void *self, uint16_t *instance, cameo_runtime_type *type,
                                       uint16_t *major, uint16_t *minor, uint16_t *patch,
                                       uint16_t *revision, uint32_t capacity, uint32_t *length,
                                       cameo_char16 *text)
{
    *major = runtime_major;
    *patch = runtime_patch;
    return CAMEO_OK;
}

// Of three, of which two have a flag for the GC.
static unsigned count_masks_set(uint16_t major, uint16_t patch, bool attached)
{
    static const cameo__method methods[] = {[SET_MASK] = (cameo__method)set_mask,
                                            [GET_VERSION] = (cameo__method)get_version,
                                            [SET_MASK2] = (cameo__method)set_mask2};
    static const cameo__method *info = methods;
    cameo__runtime.info = (void *)&info;
    cameo__runtime.version = 13;
    runtime_major = major;
    runtime_patch = patch;
    masks_set = 0;
    cameo__reset_mask(attached);
    unsigned succeeded = cameo_succeeded(cameo_raw_set_event_mask(CAMEO_MONITOR_GC));
    succeeded += cameo_succeeded(cameo_raw_set_event_mask2(0, CAMEO_HIGH_BASIC_GC));
    succeeded += cameo_succeeded(cameo_raw_set_event_mask(CAMEO_MONITOR_SUSPENDS));
    assert_int_equal(succeeded, masks_set);
    return masks_set;
}

static void gc_flags_are_refused_only_after_an_attach_to_early_net7(void **state)
{
    assert_int_equal(count_masks_set(7, 0, true), 1);
    assert_int_equal(count_masks_set(7, 1, true), 1);
    assert_int_equal(count_masks_set(7, 0, false), 3);
    assert_int_equal(count_masks_set(7, 2, true), 3);
    assert_int_equal(count_masks_set(8, 0, true), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gc_flags_are_refused_only_after_an_attach_to_early_net7),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
