// Writes the types of signatures. Calls the signature parser and the metadata API.
#include "kit/names/builtins.h"
#include "kit/names/writer.h"

void cameo__name_use_keyword(name_writer *w, size_t start)
{
    const uint8_t element = cameo__builtin_element(w->text + start, w->size - start);
    if (element && !w->full) {
        w->size = start;
        cameo__name_put(w, cameo__builtin_types[element].keyword);
    }
}

static bool is_array(const cameo_signature_type *type)
{
    return type->element == CAMEO_ELEMENT_TYPE_SZARRAY || type->element == CAMEO_ELEMENT_TYPE_ARRAY;
}

// C# writes the outermost array's brackets first: `int[][,]` is a vector of matrices.
static void put_array(name_writer *w, const name_context *context, const cameo_signature_type *type)
{
    const cameo_signature_type *element = type;
    while (is_array(element))
        element = cameo_signature_unmodified(element->inner);
    cameo__name_put_type(w, context, element);
    for (; type != element; type = cameo_signature_unmodified(type->inner))
        cameo__name_put_rank(w, type->shape ? type->shape->rank : 1);
}

static void put_function_pointer(name_writer *w, const name_context *context,
                                 const cameo_signature *method)
{
    const unsigned kind = method->convention & (unsigned)CAMEO_CALLCONV_MASK;
    const bool managed = kind == CAMEO_CALLCONV_DEFAULT || kind == CAMEO_CALLCONV_VARARG;
    cameo__name_put(w, managed ? "delegate*<" : "delegate* unmanaged<");
    for (uint32_t i = 0; i < method->types.count; i++) {
        cameo__name_put_type(w, context, &method->types.items[i]);
        cameo__name_put(w, ", ");
    }
    cameo__name_put_type(w, context, &method->type);
    cameo__name_put(w, ">");
}

static bool may_use_class_id(name_writer *w, const name_context *context)
{
    return name_ok(w, context->from_runtime ? CAMEO_OK : CAMEO_E_BAD_SIGNATURE);
}

static void put_instance(name_writer *w, const name_context *context,
                         const cameo_signature_type *type)
{
    name_arguments definition = {.md = context->md, .owner = type->inner->token};
    if (type->inner->element == CAMEO_ELEMENT_TYPE_INTERNAL && may_use_class_id(w, context))
        name_ok(w, cameo__name_class_arguments(w->scope, type->inner->class_id, &definition));
    const name_arguments arguments = {.count = (uint32_t)type->arguments.count,
                                      .types = type->arguments.items,
                                      .types_context = context};
    cameo__name_put_named(w, definition.md, definition.owner, &arguments);
}

static void put_unmodified(name_writer *w, const name_context *context,
                           const cameo_signature_type *type)
{
    const size_t start = w->size;
    switch (type->element) {
    case CAMEO_ELEMENT_TYPE_CLASS:
    case CAMEO_ELEMENT_TYPE_VALUETYPE:
        cameo__name_put_type_token(w, context, type->token);
        cameo__name_use_keyword(w, start);
        break;
    case CAMEO_ELEMENT_TYPE_INTERNAL:
        if (may_use_class_id(w, context) && !cameo__name_put_class(w, type->class_id))
            cameo__name_put(w, "?");
        cameo__name_use_keyword(w, start);
        break;
    case CAMEO_ELEMENT_TYPE_GENERICINST:
        put_instance(w, context, type);
        break;
    case CAMEO_ELEMENT_TYPE_VAR:
        cameo__name_put_argument(w, &context->type, type->index, "!");
        break;
    case CAMEO_ELEMENT_TYPE_MVAR:
        cameo__name_put_argument(w, &context->method, type->index, "!!");
        break;
    case CAMEO_ELEMENT_TYPE_SZARRAY:
    case CAMEO_ELEMENT_TYPE_ARRAY:
        put_array(w, context, type);
        break;
    case CAMEO_ELEMENT_TYPE_PTR:
        cameo__name_put_type(w, context, type->inner);
        cameo__name_put(w, "*");
        break;
    case CAMEO_ELEMENT_TYPE_BYREF:
        cameo__name_put(w, "ref ");
        cameo__name_put_type(w, context, type->inner);
        break;
    case CAMEO_ELEMENT_TYPE_FNPTR:
        put_function_pointer(w, context, type->method);
        break;
    default: // The parser lets no other element through.
        cameo__name_put(w, cameo__builtin_types[type->element].keyword);
    }
}

void cameo__name_put_type(name_writer *w, const name_context *context,
                          const cameo_signature_type *type)
{
    if (!cameo__name_enter(w))
        return;
    const cameo_mark mark = cameo_scope_mark(w->scope);
    put_unmodified(w, context, cameo_signature_unmodified(type));
    cameo_scope_reset(w->scope, mark);
    w->depth--;
}

cameo_signature_type cameo__name_type_spec(name_writer *w, cameo_metadata md, cameo_token token)
{
    const cameo_bytes_result blob =
        cameo_md_get_type_spec_from_token(w->scope, md, cameo_as_type_spec(token));
    name_ok(w, blob.hr);
    const cameo_signature_type_result type = cameo_signature_parse_type(w->scope, blob.value);
    name_ok(w, type.hr);
    return type.value;
}

void cameo__name_put_type_token(name_writer *w, const name_context *context, cameo_token token)
{
    if (cameo_token_table(token) != CAMEO_TOKEN_TYPE_SPEC) {
        cameo__name_put_named(w, context->md, token, &(name_arguments){0});
        return;
    }
    const cameo_signature_type type = cameo__name_type_spec(w, context->md, token);
    cameo__name_put_type(w, context, &type);
}
