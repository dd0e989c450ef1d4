// Signature blobs. What parses can be built, and building loses nothing but padding.
#include "fuzz.h"

#include <cameo.h>

static void check_signature(const cameo_signature *a, const cameo_signature *b, fuzz_input blob);

// `a` is from `blob`, and `b` from what was built of it.
static void check_type(const cameo_signature_type *a, const cameo_signature_type *b,
                       fuzz_input blob)
{
    CHECK(a->element == b->element && a->token.value == b->token.value && a->index == b->index);
    CHECK(a->arguments.count == b->arguments.count && a->class_id.value == b->class_id.value);
    CHECK(fuzz_within(a->bytes.data, a->bytes.size, blob) && b->bytes.size <= a->bytes.size);
    CHECK(!a->inner == !b->inner && !a->method == !b->method && !a->shape == !b->shape);
    CHECK(cameo_signature_unmodified(a)->element != CAMEO_ELEMENT_TYPE_PINNED);
    fuzz_input own = {a->bytes.data, a->bytes.size};
    if (a->inner)
        check_type(a->inner, b->inner, own);
    for (uint32_t i = 0; i < a->arguments.count; i++)
        check_type(&a->arguments.items[i], &b->arguments.items[i], own);
    if (a->method)
        check_signature(a->method, b->method, own);
    if (a->shape) {
        const cameo_array_shape *x = a->shape, *y = b->shape;
        CHECK(x->rank == y->rank);
        CHECK(fuzz_same(x->sizes.items, x->sizes.count * 4, y->sizes.items, y->sizes.count * 4));
        CHECK(fuzz_same(x->lower_bounds.items, x->lower_bounds.count * 4, y->lower_bounds.items,
                        y->lower_bounds.count * 4));
    }
}

static void check_signature(const cameo_signature *a, const cameo_signature *b, fuzz_input blob)
{
    CHECK(a->convention == b->convention && a->generic_count == b->generic_count);
    CHECK(a->types.count == b->types.count && a->vararg_count == b->vararg_count);
    check_type(&a->type, &b->type, blob);
    for (uint32_t i = 0; i < a->types.count; i++)
        check_type(&a->types.items[i], &b->types.items[i], blob);
}

static bool parsed(cameo_hr hr)
{
    CHECK(!cameo_failed(hr) || hr.code == CAMEO_E_BAD_SIGNATURE.code ||
          hr.code == CAMEO_E_LIMIT.code);
    return !cameo_failed(hr);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_signature_result whole = cameo_signature_parse(&s, (cameo_bytes){data, size});
    if (parsed(whole.hr)) {
        cameo_signature_result again =
            cameo_signature_parse(&s, cameo_signature_build(&s, &whole.value).value);
        CHECK(!cameo_failed(again.hr));
        check_signature(&whole.value, &again.value, (fuzz_input){data, size});
    }
    cameo_signature_type_result type = cameo_signature_parse_type(&s, (cameo_bytes){data, size});
    if (parsed(type.hr)) {
        cameo_signature_type_result again =
            cameo_signature_parse_type(&s, cameo_signature_build_type(&s, &type.value).value);
        CHECK(!cameo_failed(again.hr));
        check_type(&type.value, &again.value, (fuzz_input){data, size});
    }
    cameo_scope_close(&s);
    return 0;
}
