// The generated readers of the runtime's events: their versions, and payloads that are short.
#include "agent/base/payload.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>

// GCAllocationTick, as version 4 lays it out, and then a field of some later version.
static const struct __attribute__((packed)) tick {
    uint32_t amount, kind;
    uint16_t instance;
    uint64_t amount64, type;
    uint16_t name[4];
    uint32_t heap;
    uint64_t address, size, later;
} tick = {1, 2, 3, 4, 5, {'z', 0x100, 0xEB}, 6, 7, 8, 9};

static cameo_event event_of(uint32_t id, uint32_t version, const void *payload, size_t size)
{
    return (cameo_event){.id = id, .version = version, .payload = {payload, size}};
}

static void a_field_that_the_version_lacks_is_absent_whatever_follows(void **state)
{
    for (uint32_t version = 0; version <= 6; version++) {
        cameo_event event = event_of(CLR_GC_ALLOCATION_TICK, version, &tick, sizeof tick);
        clr_allocation a;
        assert_true(clr_read_allocation(&event, &a));
        char name[16];
        payload_text(a.type_name, name, sizeof name);
        assert_int_equal(a.allocation_kind, 2);
        assert_int_equal(a.allocation_amount64, version >= 2 ? 4 : 0);
        assert_int_equal(a.type_id, version >= 2 ? 5 : 0);
        assert_string_equal(name, version >= 2 ? "zĀë" : "");
        assert_int_equal(a.address, version >= 3 ? 7 : 0);
        assert_int_equal(a.object_size, version >= 4 ? 8 : 0);
    }
}

static void a_payload_that_is_short_for_its_version_is_refused(void **state)
{
    const size_t needed[] = {offsetof(struct tick, instance), offsetof(struct tick, instance),
                             offsetof(struct tick, heap),     offsetof(struct tick, size),
                             offsetof(struct tick, later),    offsetof(struct tick, later)};
    for (uint32_t version = 0; version < sizeof needed / sizeof *needed; version++) {
        for (size_t size = 0; size <= sizeof tick; size++) {
            cameo_event event = event_of(CLR_GC_ALLOCATION_TICK, version, &tick, size);
            assert_int_equal(clr_read_allocation(&event, &(clr_allocation){0}),
                             size >= needed[version]);
        }
    }
}

static void another_event_or_an_older_layout_is_refused(void **state)
{
    cameo_event first = event_of(CLR_GC_START, 0, &tick, sizeof tick),
                second = event_of(CLR_GC_START, 1, &tick, sizeof tick);
    assert_false(clr_read_gc_start(&first, &(clr_gc_start){0}));
    assert_true(clr_read_gc_start(&second, &(clr_gc_start){0}));
    assert_false(clr_read_gc_end(&second, &(clr_gc_end){0}));
}

// The kit decodes by name, from its own table.
static void any_payload_reads_as_the_kit_decodes_it(void **state)
{
    rng r = {1};
    size_t compared = 0;
    for (int i = 0; i < 5000; i++) {
        size_t size = rng_below(&r, 160);
        uint8_t *bytes = malloc(size + !size);
        for (size_t n = 0; n < size; n++)
            bytes[n] = rng_below(&r, 3) ? (uint8_t)rng_next(&r) : 0;
        cameo_event event = event_of(CLR_METHOD_LOAD + (uint32_t)rng_below(&r, 4), 2, bytes, size);
        cameo_scope s;
        cameo_scope_open(&s);
        cameo_event_record record = cameo_event_decode(&s, CAMEO_RUNTIME_PROVIDER, &event).value;
        clr_method method;
        char name[PAYLOAD_TEXT_SIZE];
        if (clr_read_method(&event, &method) && record.fields.count) {
            payload_text(method.method_name, name, sizeof name);
            assert_string_equal(name, cameo_event_get_string(&s, &record, "MethodName").value);
            assert_int_equal(method.method_flags,
                             cameo_event_get_u64(&s, &record, "MethodFlags").value);
            compared++;
        }
        cameo_scope_close(&s);
        free(bytes);
    }
    assert_true(compared > 1000);
}

static void a_long_string_is_cut(void **state)
{
    uint16_t units[2 * PAYLOAD_MAX_UNITS];
    memset(units, 0x20, sizeof units);
    char text[PAYLOAD_TEXT_SIZE];
    payload_text((byte_range){(const uint8_t *)units, sizeof units}, text, sizeof text);
    assert_int_equal(strlen(text), sizeof text - 1);
    payload_text((byte_range){(const uint8_t *)units, sizeof units}, text, 6);
    assert_string_equal(text, "†");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_the_version_lacks_is_absent_whatever_follows),
        cmocka_unit_test(a_payload_that_is_short_for_its_version_is_refused),
        cmocka_unit_test(another_event_or_an_older_layout_is_refused),
        cmocka_unit_test(any_payload_reads_as_the_kit_decodes_it),
        cmocka_unit_test(a_long_string_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
