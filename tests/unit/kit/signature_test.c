// The signature parser and builder: known encodings, refusals, limits and round trips.
#include "random.h"
#include "unit.h"

#include <cameo.h>
#include <stdlib.h>
#include <string.h>

#define BLOB(...) ((cameo_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define ELEMENT(name) CAMEO_ELEMENT_TYPE_##name
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_hr(actual, expected) assert_int_equal((actual).code, (expected).code)

static cameo_scope scope;
static cameo_scope *const s = &scope;
static const cameo_signature_type int32 = {.element = ELEMENT(I4)};

static void assert_blob(cameo_bytes_result actual, cameo_bytes expected)
{
    assert_hr(actual.hr, CAMEO_OK);
    assert_int_equal(actual.value.size, expected.size);
    assert_memory_equal(actual.value.data, expected.data, expected.size);
}

static cameo_signature round_trip(cameo_bytes blob)
{
    const cameo_signature_result parsed = cameo_signature_parse(s, blob);
    assert_hr(parsed.hr, CAMEO_OK);
    assert_blob(cameo_signature_build(s, &parsed.value), blob);
    return parsed.value;
}

static void a_generic_method_parses(void **state)
{
    (void)state;
    // instance !!0 M<T>(ref int, class TypeRef(0x12)<string, !1>)
    const cameo_bytes blob = BLOB(0x30, 1, 2, 0x1E, 0, 0x10, 8, 0x15, 0x12, 0x49, 2, 0x0E, 0x13, 1);
    const cameo_signature method = round_trip(blob);
    assert_int_equal(method.generic_count, 1);
    assert_int_equal(method.type.element, ELEMENT(MVAR));
    assert_int_equal(method.types.count, 2);
    assert_int_equal(method.types.items[0].inner->element, ELEMENT(I4));
    assert_int_equal(method.types.items[1].inner->token.value, 0x01000012);
    assert_int_equal(method.types.items[1].arguments.items[1].index, 1);
    assert_ptr_equal(method.types.items[1].bytes.data, blob.data + 7);
    assert_int_equal(method.types.items[1].bytes.size, 7);
}

static void each_kind_of_signature_parses(void **state)
{
    (void)state;
    assert_int_equal(round_trip(BLOB(0x06, 0x0E)).type.element, ELEMENT(STRING));
    assert_int_equal(round_trip(BLOB(0x28, 1, 0x0E, 8)).types.items[0].element, ELEMENT(I4));
    assert_int_equal(round_trip(BLOB(0x0A, 2, 8, 0x1C)).types.items[1].element, ELEMENT(OBJECT));
    assert_int_equal(round_trip(BLOB(0x05, 3, 1, 8, 0x41, 8, 8)).vararg_count, 2);
    const cameo_signature locals = round_trip(BLOB(0x07, 1, 0x20, 4, 0x45, 0x10, 5));
    assert_int_equal(cameo_signature_unmodified(&locals.types.items[0])->element, ELEMENT(BYREF));
    assert_hr(cameo_signature_parse(s, BLOB(0, 0, 1, 0xFF)).hr, CAMEO_OK);
}

static void integers_use_the_shortest_form(void **state)
{
    (void)state;
    const uint32_t sizes[] = {0x7F, 0x80, 0x3FFF, 0x4000, 0x1FFFFFFF};
    const int32_t bounds[] = {3, -3, 64, -64, 8192, -8192, 268435455, -268435456};
    const cameo_array_shape shape = {8, {sizes, COUNT(sizes)}, {bounds, COUNT(bounds)}};
    const cameo_signature_type array = {
        .element = ELEMENT(ARRAY), .inner = &int32, .shape = &shape};
    const cameo_bytes blob = BLOB(0x14, 8, 8, 5, 0x7F, 0x80, 0x80, 0xBF, 0xFF, 0xC0, 0, 0x40, 0,
                                  0xDF, 0xFF, 0xFF, 0xFF, 8, 6, 0x7B, 0x80, 0x80, 1, 0xC0, 0, 0x40,
                                  0, 0x80, 1, 0xDF, 0xFF, 0xFF, 0xFE, 0xC0, 0, 0, 1);
    assert_blob(cameo_signature_build_type(s, &array), blob);
    const cameo_array_shape *parsed = cameo_signature_parse_type(s, blob).value.shape;
    assert_memory_equal(parsed->sizes.items, sizes, sizeof sizes);
    assert_memory_equal(parsed->lower_bounds.items, bounds, sizeof bounds);
}

static void malformed_blobs_are_refused(void **state)
{
    (void)state;
    const cameo_bytes blobs[] = {
        {NULL, 0},
        BLOB(0x0C, 0, 1),                         // An unknown kind.
        BLOB(0x06, 0x17),                         // An unknown element.
        BLOB(0x06, 0x12, 0x07),                   // A token of no table.
        BLOB(0x06, 0x12, 0xDF, 0xFF, 0xFF, 0xFC), // A row too large for a token.
        BLOB(0x06, 0x13, 0xE0, 0, 0, 0),          // No such integer form.
        BLOB(0x06, 0x15, 8, 1, 8),                // int<int>
        BLOB(0x06, 0x15, 0x12, 4, 0),             // No type arguments.
        BLOB(0x06, 0x14, 8, 1, 2, 1, 1, 0),       // More sizes than dimensions.
        BLOB(0x06, 0x1B, 0x06, 8),                // A function pointer to a field.
        BLOB(0x07, 0xDF, 0xFF, 0xFF, 0xFF, 8),    // More locals than bytes.
        BLOB(0x07, 1, 0x41, 8),                   // A sentinel among locals.
        BLOB(0x05, 2, 1, 0x41, 8, 0x41, 8),       // Two sentinels.
    };
    for (size_t i = 0; i < COUNT(blobs); i++)
        assert_hr(cameo_signature_parse(s, blobs[i]).hr, CAMEO_E_BAD_SIGNATURE);
}

static void trees_without_an_encoding_are_refused(void **state)
{
    (void)state;
    const cameo_signature_type types[] = {
        {0},
        {.element = ELEMENT(SZARRAY)},
        {.element = ELEMENT(ARRAY), .inner = &int32},
        {.element = ELEMENT(CLASS), .token = {0x06000001}},
        {.element = ELEMENT(VAR), .index = 1U << 29},
        {.element = ELEMENT(GENERICINST), .inner = &int32, .arguments = {&int32, 1}},
        {.element = ELEMENT(FNPTR)},
        {.element = ELEMENT(INTERNAL)},
    };
    for (size_t i = 0; i < COUNT(types); i++)
        assert_hr(cameo_signature_build_type(s, &types[i]).hr, CAMEO_E_INVALIDARG);
    const cameo_signature signatures[] = {
        {.type = int32, .types.count = 1},
        {.type = int32, .generic_count = 1},
        {.type = int32, .vararg_count = 1},
        {.convention = CAMEO_CALLCONV_FIELD, .type = int32, .types = {&int32, 1}},
    };
    for (size_t i = 0; i < COUNT(signatures); i++)
        assert_hr(cameo_signature_build(s, &signatures[i]).hr, CAMEO_E_INVALIDARG);
}

static void depth_and_size_are_limited(void **state)
{
    (void)state;
    uint8_t nest[CAMEO_SIGNATURE_MAX_DEPTH + 1];
    memset(nest, ELEMENT(SZARRAY), sizeof nest);
    nest[CAMEO_SIGNATURE_MAX_DEPTH] = ELEMENT(I4);
    const cameo_bytes deepest = {nest + 1, CAMEO_SIGNATURE_MAX_DEPTH};
    const cameo_signature_type parsed = cameo_signature_parse_type(s, deepest).value;
    assert_blob(cameo_signature_build_type(s, &parsed), deepest);
    assert_hr(cameo_signature_parse_type(s, (cameo_bytes){nest, sizeof nest}).hr, CAMEO_E_LIMIT);
    const cameo_signature_type deeper = {.element = ELEMENT(PTR), .inner = &parsed};
    assert_hr(cameo_signature_build_type(s, &deeper).hr, CAMEO_E_LIMIT);

    // Each level names the next twice, so the blob would have 2^40 parts.
    const cameo_signature_type pair = {.element = ELEMENT(CLASS), .token = {0x02000002}};
    cameo_signature_type levels[40][2] = {{int32, int32}};
    for (size_t i = 1; i < COUNT(levels); i++) {
        levels[i][0] = levels[i][1] = (cameo_signature_type){
            .element = ELEMENT(GENERICINST), .inner = &pair, .arguments = {levels[i - 1], 2}};
    }
    assert_hr(cameo_signature_build_type(s, levels[COUNT(levels) - 1]).hr, CAMEO_E_LIMIT);
}

static cameo_signature random_method(rng *r, unsigned depth);
static cameo_signature_type random_type(rng *r, unsigned depth);

static uint32_t random_number(rng *r, size_t bits)
{
    return (uint32_t)rng_below(r, (size_t)2 << rng_below(r, bits));
}

static cameo_signature_type *random_types(rng *r, uint32_t count, unsigned depth)
{
    cameo_signature_type *types = cameo_scope_alloc_array(s, count, sizeof *types);
    for (uint32_t i = 0; i < count; i++)
        types[i] = random_type(r, depth);
    return types;
}

static cameo_array_shape *random_shape(rng *r)
{
    int32_t *numbers = cameo_scope_alloc_array(s, 4, sizeof *numbers);
    for (int i = 0; i < 4; i++)
        numbers[i] = (int32_t)random_number(r, 28) * (i == 3 ? -1 : 1);
    cameo_array_shape *shape = cameo_scope_alloc(s, sizeof *shape);
    *shape =
        (cameo_array_shape){4, {(uint32_t *)numbers, rng_below(r, 4)}, {numbers, rng_below(r, 5)}};
    return shape;
}

static cameo_token random_token(rng *r)
{
    static const uint32_t tables[] = {0x01000000, 0x02000000, 0x1B000000};
    return (cameo_token){tables[rng_below(r, 3)] | random_number(r, 24)};
}

static cameo_signature_type random_type(rng *r, unsigned depth)
{
    // The first seven have nothing inside them. The builder ignores members that do not apply.
    static const uint8_t elements[] = {
        ELEMENT(CLASS),    ELEMENT(VALUETYPE),   ELEMENT(INTERNAL), ELEMENT(I4),
        ELEMENT(OBJECT),   ELEMENT(VAR),         ELEMENT(MVAR),     ELEMENT(PTR),
        ELEMENT(BYREF),    ELEMENT(SZARRAY),     ELEMENT(ARRAY),    ELEMENT(CMOD_REQD),
        ELEMENT(CMOD_OPT), ELEMENT(GENERICINST), ELEMENT(FNPTR),    ELEMENT(PINNED)};
    const size_t pick = rng_below(r, depth ? COUNT(elements) : 7);
    cameo_signature_type type = {.element = elements[pick], .token = random_token(r)};
    if (type.element == ELEMENT(VAR) || type.element == ELEMENT(MVAR))
        type.index = random_number(r, 29);
    if (type.element == ELEMENT(INTERNAL) || rng_below(r, 4) == 0)
        type.class_id.value = rng_next(r) | 1;
    if (pick < 7)
        return type;

    cameo_signature_type *inner = random_types(r, 1, depth - 1);
    type.inner = inner;
    type.shape = random_shape(r);
    if (type.element == ELEMENT(GENERICINST)) {
        inner->element = elements[rng_below(r, 2)];
        inner->token = random_token(r);
        type.arguments.count = 1 + rng_below(r, 3);
        type.arguments.items = random_types(r, type.arguments.count, depth - 1);
    } else if (type.element == ELEMENT(FNPTR)) {
        cameo_signature *method = cameo_scope_alloc(s, sizeof *method);
        *method = random_method(r, depth - 1);
        type.method = method;
    }
    return type;
}

static cameo_signature random_method(rng *r, unsigned depth)
{
    cameo_signature method = {.convention = rng_below(r, 6) | rng_below(r, 4) << 4};
    method.generic_count = method.convention & CAMEO_CALLCONV_GENERIC ? random_number(r, 16) : 0;
    method.types.count = rng_below(r, 5);
    method.vararg_count = rng_below(r, method.types.count + 1);
    method.type = random_type(r, depth);
    method.types.items = random_types(r, method.types.count, depth);
    return method;
}

// Parses a copy of exactly `size` bytes, so that the sanitizer sees a read past the end.
static void parse_altered(rng *r, cameo_bytes blob, size_t size)
{
    uint8_t *copy = memcpy(malloc(size), blob.data, size);
    if (size == blob.size)
        rng_damage(r, copy, size);
    const cameo_signature_result parsed = cameo_signature_parse(s, (cameo_bytes){copy, size});
    if (size < blob.size || cameo_failed(parsed.hr)) {
        assert_hr(parsed.hr, CAMEO_E_BAD_SIGNATURE);
    } else {
        const cameo_bytes rebuilt = cameo_signature_build(s, &parsed.value).value;
        assert_in_range(rebuilt.size, 2, size);
        round_trip(rebuilt);
    }
    free(copy);
}

static void random_signatures_survive_round_trips_and_damage(void **state)
{
    (void)state;
    rng r = {335};
    for (int i = 0; i < 20000; i++) {
        const cameo_signature method = random_method(&r, 4);
        const cameo_bytes blob = cameo_signature_build(s, &method).value;
        const cameo_signature parsed = round_trip(blob);
        assert_int_equal(parsed.types.count, method.types.count);
        assert_int_equal(parsed.vararg_count, method.vararg_count);
        for (uint32_t n = 0; n < method.types.count; n++)
            assert_blob(cameo_signature_build_type(s, &method.types.items[n]),
                        parsed.types.items[n].bytes);
        parse_altered(&r, blob, 1 + rng_below(&r, blob.size - 1));
        parse_altered(&r, blob, blob.size);
        cameo_scope_close(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generic_method_parses),
        cmocka_unit_test(each_kind_of_signature_parses),
        cmocka_unit_test(integers_use_the_shortest_form),
        cmocka_unit_test(malformed_blobs_are_refused),
        cmocka_unit_test(trees_without_an_encoding_are_refused),
        cmocka_unit_test(depth_and_size_are_limited),
        cmocka_unit_test(random_signatures_survive_round_trips_and_damage),
    };
    cameo_scope_open(s);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cameo_scope_close(s);
    return failures;
}
