// Parses signature blobs into trees. Calls only the scope's allocator.
#include "kit/base/call.h"
#include "kit/signature/grammar.h"
#include "util/byte_reader.h"

// The first failure sticks: later reads give zeroes, so callers check only before they loop.
typedef struct parser {
    cameo_scope *scope;
    cursor in;
    size_t budget; // How many more items the blob could hold, at a byte each.
    cameo_hr hr;
} parser;

static void parse_type(parser *p, cameo_signature_type *type, unsigned depth);
static void parse_signature(parser *p, cameo_signature *signature, unsigned depth);

static void fail(parser *p, cameo_hr hr)
{
    if (!cameo_failed(p->hr))
        p->hr = hr;
    p->in.failed = true;
}

static void require(parser *p, bool well_formed)
{
    if (!well_formed)
        fail(p, CAMEO_E_BAD_SIGNATURE);
}

// Counts are charged to one budget for the whole blob. Checking each against the bytes left would
// let every level of a nest claim those bytes again.
static void *allocate(parser *p, size_t count, size_t size)
{
    require(p, count <= p->budget);
    if (cameo_failed(p->hr) || count == 0)
        return NULL;
    p->budget -= count;
    void *items = cameo_scope_alloc_array(p->scope, count, size);
    if (!items)
        fail(p, CAMEO_E_OUTOFMEMORY);
    return items;
}

static uint8_t read_byte(parser *p)
{
    const uint8_t byte = cursor_u8(&p->in);
    require(p, !p->in.failed);
    return byte;
}

static uint32_t read_unsigned(parser *p)
{
    const uint32_t value = cursor_compressed(&p->in);
    require(p, !p->in.failed);
    return value;
}

static cameo_token read_token(parser *p)
{
    const uint32_t coded = read_unsigned(p);
    const uint32_t tag = coded & 3;
    const uint32_t row = coded >> 2;
    require(p, tag < TYPE_TABLE_COUNT && row <= MAX_TOKEN_ROW);
    return (cameo_token){tag < TYPE_TABLE_COUNT ? type_table(tag) | row : 0};
}

static cameo_class_id read_class_id(parser *p)
{
    cameo_class_id id = {(uintptr_t)cursor_unsigned(&p->in, sizeof id)};
    require(p, id.value != 0);
    return id;
}

static const cameo_array_shape *parse_shape(parser *p)
{
    cameo_array_shape *shape = allocate(p, 1, sizeof *shape);
    if (!shape)
        return NULL;
    shape->rank = read_unsigned(p);

    shape->sizes.count = read_unsigned(p);
    uint32_t *sizes = allocate(p, shape->sizes.count, sizeof *sizes);
    for (uint32_t i = 0; sizes && i < shape->sizes.count; i++)
        sizes[i] = read_unsigned(p);
    shape->sizes.items = sizes;

    shape->lower_bounds.count = read_unsigned(p);
    int32_t *bounds = allocate(p, shape->lower_bounds.count, sizeof *bounds);
    for (uint32_t i = 0; bounds && i < shape->lower_bounds.count; i++)
        bounds[i] = cursor_compressed_signed(&p->in);
    require(p, !p->in.failed);
    shape->lower_bounds.items = bounds;

    require(p, is_valid_shape(shape));
    return shape;
}

static const cameo_signature_type *parse_types(parser *p, size_t count, unsigned depth)
{
    cameo_signature_type *types = allocate(p, count, sizeof *types);
    for (uint32_t i = 0; types && i < count; i++)
        parse_type(p, &types[i], depth);
    return types;
}

static const cameo_signature *parse_function_pointer(parser *p, unsigned depth)
{
    cameo_signature *method = allocate(p, 1, sizeof *method);
    if (method) {
        parse_signature(p, method, depth);
        require(p, parts_of(method->convention).method);
    }
    return method;
}

static void parse_operands(parser *p, cameo_signature_type *type, unsigned depth)
{
    switch (form_of(type->element)) {
    case FORM_INVALID:
        require(p, false);
        break;
    case FORM_PLAIN:
        break;
    case FORM_TOKEN:
        type->token = read_token(p);
        break;
    case FORM_INDEX:
        type->index = read_unsigned(p);
        break;
    case FORM_INNER:
        type->inner = parse_types(p, 1, depth);
        break;
    case FORM_MODIFIER:
        type->token = read_token(p);
        type->inner = parse_types(p, 1, depth);
        break;
    case FORM_ARRAY:
        type->inner = parse_types(p, 1, depth);
        type->shape = parse_shape(p);
        break;
    case FORM_INSTANCE:
        type->inner = parse_types(p, 1, depth);
        type->arguments.count = read_unsigned(p);
        require(p, type->inner && can_be_instantiated(type->inner) && type->arguments.count > 0);
        type->arguments.items = parse_types(p, type->arguments.count, depth);
        break;
    case FORM_METHOD:
        type->method = parse_function_pointer(p, depth);
        break;
    case FORM_CLASS_ID:
        type->class_id = read_class_id(p);
        break;
    }
}

static void parse_type(parser *p, cameo_signature_type *type, unsigned depth)
{
    if (depth >= CAMEO_SIGNATURE_MAX_DEPTH)
        fail(p, CAMEO_E_LIMIT);
    if (cameo_failed(p->hr))
        return;
    const size_t first = p->in.at;
    const uint8_t code = read_byte(p);
    type->element = (cameo_element_type)code;
    if (code == ELEMENT_MODIFIER_BY_CLASS_ID) {
        type->element = read_byte(p) ? CAMEO_ELEMENT_TYPE_CMOD_REQD : CAMEO_ELEMENT_TYPE_CMOD_OPT;
        type->class_id = read_class_id(p);
        type->inner = parse_types(p, 1, depth + 1);
    } else {
        parse_operands(p, type, depth + 1);
    }
    if (!p->in.failed)
        type->bytes = (cameo_bytes){p->in.data + first, p->in.at - first};
}

static void parse_signature(parser *p, cameo_signature *signature, unsigned depth)
{
    signature->convention = read_byte(p);
    const signature_parts parts = parts_of(signature->convention);
    require(p, parts.valid);
    if (parts.generic_count)
        signature->generic_count = read_unsigned(p);
    if (parts.list)
        signature->types.count = read_unsigned(p);
    if (parts.type)
        parse_type(p, &signature->type, depth);

    cameo_signature_type *types = allocate(p, signature->types.count, sizeof *types);
    for (uint32_t i = 0; types && i < signature->types.count; i++) {
        if (cursor_has_more(&p->in) && p->in.data[p->in.at] == CAMEO_ELEMENT_TYPE_SENTINEL) {
            p->in.at++;
            require(p, parts.method && signature->vararg_count == 0);
            signature->vararg_count = (uint32_t)signature->types.count - i;
        }
        parse_type(p, &types[i], depth);
    }
    signature->types.items = types;
}

static parser start(cameo_scope *s, cameo_bytes blob)
{
    parser p = {.scope = s, .hr = CAMEO_OK};
    if (blob.size > CAMEO_SIGNATURE_MAX_SIZE) {
        p.hr = CAMEO_E_LIMIT;
    } else if (blob.data) {
        p.in = cursor_over(blob.data, blob.size);
        p.budget = blob.size;
    }
    return p;
}

cameo_signature_result cameo_signature_parse(cameo_scope *s, cameo_bytes blob)
{
    parser p = start(s, blob);
    cameo_signature_result result = {.hr = CAMEO_OK};
    parse_signature(&p, &result.value, 0);
    return cameo_failed(p.hr) ? (cameo_signature_result){.hr = cameo__track(s, __func__, p.hr)}
                              : result;
}

cameo_signature_type_result cameo_signature_parse_type(cameo_scope *s, cameo_bytes blob)
{
    parser p = start(s, blob);
    cameo_signature_type_result result = {.hr = CAMEO_OK};
    parse_type(&p, &result.value, 0);
    return cameo_failed(p.hr) ? (cameo_signature_type_result){.hr = cameo__track(s, __func__, p.hr)}
                              : result;
}

const cameo_signature_type *cameo_signature_unmodified(const cameo_signature_type *type)
{
    while (form_of(type->element) == FORM_MODIFIER || type->element == CAMEO_ELEMENT_TYPE_PINNED)
        type = type->inner;
    return type;
}
