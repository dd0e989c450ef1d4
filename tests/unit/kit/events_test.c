// Event payloads and their descriptions, valid and damaged.
#include "random.h"
#include "unit.h"

#include <cameo.h>
#include <stdlib.h>
#include <string.h>

typedef struct blob {
    uint8_t data[2000];
    size_t size;
} blob;

static void put(blob *b, uint64_t value, size_t size)
{
    memcpy(b->data + b->size, &value, size);
    b->size += size;
}

static void put_text(blob *b, const char *text)
{
    do
        put(b, (uint8_t)*text, 2);
    while (*text++);
}

static void put_field(blob *b, const char *name, cameo_event_type type)
{
    put(b, 0, 4);
    put_text(b, name);
    put(b, type, 4);
}

// Up to the fields, in the tagged form.
static void put_head(blob *b, uint32_t field_count)
{
    put(b, 1, 4);
    put_text(b, "Sample");
    put(b, 0, 8);
    put(b, 0, 8);
    put(b, 0, 4);
    put(b, 0, 4);
    put(b, 2, 1);
    put(b, field_count, 4);
}

// {Debt: short, Names: string[], At: {Size: ulong}}
static void put_sample(blob *metadata, blob *payload)
{
    put_head(metadata, 3);
    put_field(metadata, "Debt", CAMEO_EVENT_TYPE_INT16);
    put_field(metadata, "Names", CAMEO_EVENT_TYPE_ARRAY);
    put(metadata, CAMEO_EVENT_TYPE_STRING, 4);
    put_field(metadata, "At", CAMEO_EVENT_TYPE_OBJECT);
    put(metadata, 1, 4);
    put_field(metadata, "Size", CAMEO_EVENT_TYPE_UINT64);

    put(payload, (uint64_t)-5, 2);
    put(payload, 2, 2);
    put_text(payload, "ab");
    put_text(payload, "");
    put(payload, UINT64_MAX, 8);
}

// From exact copies on the heap, so that a sanitizer sees a read past either end.
static cameo_event_record_result decode(cameo_scope *s, const char *provider, uint32_t id,
                                        const blob *metadata, const blob *payload)
{
    cameo_event event = {.id = id};
    const blob *from[] = {metadata, payload};
    cameo_bytes *to[] = {&event.metadata, &event.payload};
    for (size_t i = 0; i < 2; i++) {
        void *copy = malloc(from[i]->size + !from[i]->size);
        *to[i] = (cameo_bytes){memcpy(copy, from[i]->data, from[i]->size), from[i]->size};
        assert_true(cameo_succeeded(cameo_scope_defer(s, free, copy)));
    }
    return cameo_event_decode(s, provider, &event);
}

static void values_are_checked_against_what_is_asked(void **state)
{
    (void)state;
    blob metadata = {0}, payload = {0};
    put_sample(&metadata, &payload);
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_event_record record = decode(&s, "Mine", 1, &metadata, &payload).value;
    assert_string_equal(record.name, "Sample");
    assert_int_equal(cameo_event_get_i64(&s, &record, "Debt").value, -5);
    assert_int_equal(cameo_event_get_u64(&s, &record, "At.Size").value, UINT64_MAX);
    assert_int_equal(cameo_event_get_field(&s, &record, "Names").value.count, 2);
    assert_true(cameo_hr_equal(cameo_event_get_u64(&s, &record, "Debt").hr, CAMEO_E_OVERFLOW));
    assert_true(cameo_hr_equal(cameo_event_get_i64(&s, &record, "At.Size").hr, CAMEO_E_OVERFLOW));
    assert_true(cameo_hr_equal(cameo_event_get_string(&s, &record, "Debt").hr, CAMEO_E_WRONG_TYPE));
    assert_true(cameo_hr_equal(cameo_event_get_f64(&s, &record, "At").hr, CAMEO_E_NOT_FOUND));
    payload.size++;
    assert_true(cameo_hr_equal(decode(&s, "Mine", 1, &metadata, &payload).hr, CAMEO_E_BAD_PAYLOAD));
    cameo_scope_close(&s);
}

static void wide_decimals_and_bools_above_1_are_read(void **state)
{
    (void)state;
    blob metadata = {0}, payload = {0};
    put_head(&metadata, 2);
    put_field(&metadata, "Price", CAMEO_EVENT_TYPE_DECIMAL);
    put_field(&metadata, "Taxed", CAMEO_EVENT_TYPE_BOOLEAN);
    put(&payload, 0, 8);
    put(&payload, 15, 8);
    put(&payload, UINT32_MAX, 4);
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_event_record record = decode(&s, "Mine", 1, &metadata, &payload).value;
    cameo_event_field price = cameo_event_get_field(&s, &record, "Price").value;
    assert_int_equal(price.type, CAMEO_EVENT_TYPE_DECIMAL);
    assert_int_equal(price.bytes.size, 16);
    assert_int_equal(cameo_event_get_u64(&s, &record, "Taxed").value, UINT32_MAX);
    cameo_scope_close(&s);
}

static void deep_nesting_is_refused(void **state)
{
    (void)state;
    blob metadata = {0}, payload = {0};
    put_head(&metadata, 1);
    put_field(&metadata, "Deep", CAMEO_EVENT_TYPE_ARRAY);
    for (int i = 0; i < 100; i++)
        put(&metadata, CAMEO_EVENT_TYPE_ARRAY, 4);
    cameo_scope s;
    cameo_scope_open(&s);
    assert_true(cameo_hr_equal(decode(&s, "Mine", 1, &metadata, &payload).hr, CAMEO_E_LIMIT));
    cameo_scope_close(&s);
}

static void damaged_events_stay_within_their_payload(void **state)
{
    (void)state;
    rng r = {1};
    size_t read = 0;
    for (int round = 0; round < 20000; round++) {
        blob metadata = {0}, payload = {0};
        put_sample(&metadata, &payload);
        blob *victim = round % 2 ? &metadata : &payload;
        rng_damage(&r, victim->data, victim->size);
        if (rng_below(&r, 4) == 0)
            victim->size = rng_below(&r, victim->size);
        cameo_scope s;
        cameo_scope_open(&s);
        const char *provider = round % 3 ? "Mine" : CAMEO_RUNTIME_PROVIDER;
        cameo_event_record record =
            decode(&s, provider, (uint32_t)rng_below(&r, 320), &metadata, &payload).value;
        size_t total = 0;
        CAMEO_FOR_EACH (cameo_event_field, field, record.fields) {
            total += field.bytes.size;
            read += cameo_succeeded(cameo_event_get_u64(&s, &record, field.name).hr);
            read += cameo_succeeded(cameo_event_get_f64(&s, &record, field.name).hr);
            read += cameo_succeeded(cameo_event_get_guid(&s, &record, field.name).hr);
            read += cameo_succeeded(cameo_event_get_string(&s, &record, field.name).hr);
        }
        assert_true(total <= payload.size);
        cameo_scope_close(&s);
    }
    assert_true(read > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_checked_against_what_is_asked),
        cmocka_unit_test(wide_decimals_and_bools_above_1_are_read),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(damaged_events_stay_within_their_payload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
