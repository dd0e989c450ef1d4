// Encodes signature trees as blobs: once to check and measure, once to write.
// Calls only the scope's allocator.
#include "kit/base/call.h"
#include "kit/signature/grammar.h"

#include <string.h>

// The first failure sticks, and stops the walk.
typedef struct builder {
    uint8_t *out; // NULL while measuring.
    size_t size;
    cameo_hr hr;
} builder;

static void put_type(builder *b, const cameo_signature_type *type, unsigned depth);
static void put_signature(builder *b, const cameo_signature *signature, unsigned depth);

static bool fail(builder *b, cameo_hr hr)
{
    if (!cameo_failed(b->hr))
        b->hr = hr;
    return false;
}

// True if the walk should go on.
static bool require(builder *b, bool encodable)
{
    return encodable ? !cameo_failed(b->hr) : fail(b, CAMEO_E_INVALIDARG);
}

static void put_byte(builder *b, uint32_t byte)
{
    if (b->size == CAMEO_SIGNATURE_MAX_SIZE)
        fail(b, CAMEO_E_LIMIT);
    if (cameo_failed(b->hr))
        return;
    if (b->out)
        b->out[b->size] = (uint8_t)byte;
    b->size++;
}

// Writes a compressed integer in the form that holds 7, 14 or 29 bits.
static void put_bits(builder *b, uint32_t value, unsigned bits)
{
    const uint32_t marker = bits == 7 ? 0 : bits == 14 ? 0x8000 : 0xC0000000;
    const uint32_t word = marker | (value & ((1U << bits) - 1));
    for (int shift = (int)(bits / 8 * 8); shift >= 0; shift -= 8)
        put_byte(b, word >> shift);
}

static unsigned bits_for(builder *b, size_t value)
{
    require(b, value < 1U << 29);
    return value < 1U << 7 ? 7 : value < 1U << 14 ? 14 : 29;
}

static void put_unsigned(builder *b, size_t value)
{
    put_bits(b, (uint32_t)value, bits_for(b, value));
}

// The sign is rotated into the lowest bit.
static void put_signed(builder *b, int32_t value)
{
    const uint32_t doubled = (uint32_t)value << 1;
    const uint32_t magnitude = value < 0 ? ~(uint32_t)value : (uint32_t)value;
    put_bits(b, doubled | (value < 0), bits_for(b, magnitude << 1));
}

static void put_token(builder *b, cameo_token token)
{
    uint32_t tag = 0;
    while (tag < TYPE_TABLE_COUNT && type_table(tag) != cameo_token_table(token))
        tag++;
    require(b, tag < TYPE_TABLE_COUNT);
    put_unsigned(b, cameo_token_row(token) << 2 | tag);
}

static void put_class_id(builder *b, cameo_class_id id)
{
    require(b, id.value != 0);
    uint8_t bytes[sizeof id];
    memcpy(bytes, &id, sizeof id);
    for (size_t i = 0; i < sizeof bytes; i++)
        put_byte(b, bytes[i]);
}

static void put_shape(builder *b, const cameo_array_shape *shape)
{
    require(b, shape && is_valid_shape(shape));
    if (!shape)
        return;
    put_unsigned(b, shape->rank);
    put_unsigned(b, shape->sizes.count);
    for (size_t i = 0; i < shape->sizes.count && require(b, shape->sizes.items); i++)
        put_unsigned(b, shape->sizes.items[i]);
    put_unsigned(b, shape->lower_bounds.count);
    for (size_t i = 0; i < shape->lower_bounds.count && require(b, shape->lower_bounds.items); i++)
        put_signed(b, shape->lower_bounds.items[i]);
}

static void put_operands(builder *b, const cameo_signature_type *type, unsigned depth)
{
    switch (form_of(type->element)) {
    case FORM_INVALID:
        require(b, false);
        break;
    case FORM_PLAIN:
        break;
    case FORM_TOKEN:
        put_token(b, type->token);
        break;
    case FORM_INDEX:
        put_unsigned(b, type->index);
        break;
    case FORM_INNER:
        put_type(b, type->inner, depth);
        break;
    case FORM_MODIFIER:
        put_token(b, type->token);
        put_type(b, type->inner, depth);
        break;
    case FORM_ARRAY:
        put_type(b, type->inner, depth);
        put_shape(b, type->shape);
        break;
    case FORM_INSTANCE:
        require(b, type->inner && can_be_instantiated(type->inner) && type->arguments.count > 0);
        put_type(b, type->inner, depth);
        put_unsigned(b, type->arguments.count);
        for (size_t i = 0; i < type->arguments.count && require(b, type->arguments.items); i++)
            put_type(b, &type->arguments.items[i], depth);
        break;
    case FORM_METHOD:
        require(b, type->method && parts_of(type->method->convention).method);
        put_signature(b, type->method, depth);
        break;
    case FORM_CLASS_ID:
        put_class_id(b, type->class_id);
        break;
    }
}

static void put_type(builder *b, const cameo_signature_type *type, unsigned depth)
{
    if (depth == CAMEO_SIGNATURE_MAX_DEPTH)
        fail(b, CAMEO_E_LIMIT);
    require(b, type);
    if (!type || cameo_failed(b->hr))
        return;
    if (form_of(type->element) == FORM_MODIFIER && type->class_id.value) {
        put_byte(b, ELEMENT_MODIFIER_BY_CLASS_ID);
        put_byte(b, type->element == CAMEO_ELEMENT_TYPE_CMOD_REQD);
        put_class_id(b, type->class_id);
        put_type(b, type->inner, depth + 1);
    } else {
        put_byte(b, type->element);
        put_operands(b, type, depth + 1);
    }
}

static void put_signature(builder *b, const cameo_signature *signature, unsigned depth)
{
    require(b, signature);
    if (!signature)
        return;
    // A member that this kind of signature cannot hold is a mistake, not something to drop.
    const signature_parts parts = parts_of(signature->convention);
    require(b, parts.valid);
    require(b, parts.generic_count || signature->generic_count == 0);
    require(b, parts.list || signature->types.count == 0);
    require(b, signature->vararg_count <= (parts.method ? signature->types.count : 0));

    put_byte(b, signature->convention);
    if (parts.generic_count)
        put_unsigned(b, signature->generic_count);
    if (parts.list)
        put_unsigned(b, signature->types.count);
    if (parts.type)
        put_type(b, &signature->type, depth);
    for (size_t i = 0; i < signature->types.count && require(b, signature->types.items); i++) {
        if (signature->types.count - i == signature->vararg_count)
            put_byte(b, CAMEO_ELEMENT_TYPE_SENTINEL);
        put_type(b, &signature->types.items[i], depth);
    }
}

static bool start_writing(builder *b, cameo_scope *s)
{
    if (cameo_failed(b->hr))
        return false;
    b->out = cameo_scope_alloc(s, b->size);
    b->size = 0;
    return b->out || fail(b, CAMEO_E_OUTOFMEMORY);
}

static cameo_bytes_result finish(const builder *b, cameo_scope *s, const char *call)
{
    return (cameo_bytes_result){cameo__track(s, call, b->hr), {b->out, b->out ? b->size : 0}};
}

cameo_bytes_result cameo_signature_build(cameo_scope *s, const cameo_signature *signature)
{
    builder b = {.hr = CAMEO_OK};
    put_signature(&b, signature, 0);
    if (start_writing(&b, s))
        put_signature(&b, signature, 0);
    return finish(&b, s, __func__);
}

cameo_bytes_result cameo_signature_build_type(cameo_scope *s, const cameo_signature_type *type)
{
    builder b = {.hr = CAMEO_OK};
    put_type(&b, type, 0);
    if (start_writing(&b, s))
        put_type(&b, type, 0);
    return finish(&b, s, __func__);
}
