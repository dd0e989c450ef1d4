// Reduces classes and field signatures to numbers, references and structs.
// Calls ICorProfilerInfo and the metadata API.
//
// Asking the runtime for a class that it has not loaded may start a collection, which would move
// the object being read. So this file asks only for classes that laying out the field's owner has
// loaded already: for a generic struct, that is the form shared over System.__Canon.
#include "kit/objects/value_types.h"

#include "kit/names/builtins.h"
#include "kit/objects/definitions.h"

#include <string.h>

// How many types one field's struct may be made of, counting every generic argument.
enum {
    MAX_PARTS = 256
};

// What the signature of one field is read against.
typedef struct field_context {
    cameo_scope *scope;
    cameo_module_id core;
    cameo_class_info2 owner;
    unsigned parts;
} field_context;

static bool is_number(cameo_element_type element)
{
    return (element >= CAMEO_ELEMENT_TYPE_BOOLEAN && element <= CAMEO_ELEMENT_TYPE_R8) ||
           element == CAMEO_ELEMENT_TYPE_I || element == CAMEO_ELEMENT_TYPE_U;
}

// A value type's element: a number's own, an enum's underlying one, or else VALUETYPE.
static cameo_hr element_of(cameo_scope *s, cameo_metadata md, cameo_type_def token,
                           cameo_element_type *element)
{
    CAMEO_LET(cameo_type_def_props, type, cameo_md_get_type_def_props(s, md, token));
    *element = cameo__builtin_element(type.name, strlen(type.name));
    const cameo_field_def_result value =
        cameo_md_find_field(s, md, token, "value__", (cameo_bytes){0});
    if (cameo_succeeded(value.hr)) {
        CAMEO_LET(cameo_field_props, field, cameo_md_get_field_props(s, md, value.value));
        CAMEO_LET(cameo_signature, signature, cameo_signature_parse(s, field.signature));
        if (field.flags & CAMEO_FIELD_RT_SPECIAL_NAME)
            *element = cameo_signature_unmodified(&signature.type)->element;
    }
    if (!is_number(*element))
        *element = CAMEO_ELEMENT_TYPE_VALUETYPE;
    return CAMEO_OK;
}

static cameo_bool_result is_value_class(cameo_scope *s, cameo_class_id id)
{
    const cameo_hr hr = cameo_get_box_class_layout(s, id).hr;
    return (cameo_bool_result){cameo_hr_equal(hr, CAMEO_E_INVALIDARG) ? CAMEO_OK : hr,
                               cameo_succeeded(hr)};
}

cameo_hr cameo__value_type_of_class(cameo_scope *s, cameo_class_id id, cameo_value_type *type)
{
    CAMEO_LET(cameo_bool, is_value, is_value_class(s, id));
    const cameo_class_info2_result info = cameo_get_class_id_info2(s, id);
    if (!is_value) {
        const bool is_pointer = cameo_hr_equal(info.hr, CAMEO_E_CLASSID_IS_COMPOSITE);
        type->element = is_pointer ? CAMEO_ELEMENT_TYPE_PTR : CAMEO_ELEMENT_TYPE_OBJECT;
        return CAMEO_OK;
    }
    CAMEO_CHECK(info.hr);
    CAMEO_LET(cameo_metadata, md, cameo_get_module_metadata(s, info.value.module));
    CAMEO_CHECK(element_of(s, md, info.value.token, &type->element));
    if (type->element == CAMEO_ELEMENT_TYPE_VALUETYPE)
        type->class_id = id;
    return CAMEO_OK;
}

static cameo_hr class_of(field_context *c, cameo_module_id module, cameo_type_def token,
                         size_t count, const cameo_class_id *arguments, cameo_class_id *id)
{
    const cameo_class_id_result found =
        count == 0 ? cameo_get_class_from_token(c->scope, module, token)
                   : cameo_get_class_from_token_and_type_args(c->scope, module, token,
                                                              (uint32_t)count, arguments);
    *id = found.value;
    return found.hr;
}

static cameo_hr core_class(field_context *c, const char *name, cameo_class_id *id)
{
    type_definition definition;
    CAMEO_CHECK(cameo__find_definition(c->scope, c->core, name, &definition));
    return class_of(c, definition.module, definition.token, 0, NULL, id);
}

static cameo_hr make_arguments(field_context *c, size_t count, cameo_class_id **arguments)
{
    if (count > MAX_PARTS - c->parts)
        return CAMEO_E_LIMIT;
    c->parts += (unsigned)count;
    *arguments = cameo_scope_alloc_array(c->scope, count, sizeof **arguments);
    return *arguments ? CAMEO_OK : CAMEO_E_OUTOFMEMORY;
}

static cameo_hr shared_form_of_class(field_context *c, cameo_class_id exact, cameo_class_id *id)
{
    CAMEO_LET(cameo_bool, is_value, is_value_class(c->scope, exact));
    if (!is_value)
        return core_class(c, "System.__Canon", id);
    CAMEO_LET(cameo_class_info2, info, cameo_get_class_id_info2(c->scope, exact));
    cameo_class_id *arguments = NULL;
    CAMEO_CHECK(make_arguments(c, info.type_args.count, &arguments));
    for (size_t i = 0; i < info.type_args.count; i++)
        CAMEO_CHECK(shared_form_of_class(c, info.type_args.items[i], &arguments[i]));
    return class_of(c, info.module, info.token, info.type_args.count, arguments, id);
}

// The TypeDef or TypeRef of a value type, generic or not. Null for any other type.
static const cameo_token *value_token_of(const cameo_signature_type *type)
{
    if (type->element == CAMEO_ELEMENT_TYPE_GENERICINST)
        type = type->inner;
    return type->element == CAMEO_ELEMENT_TYPE_VALUETYPE ? &type->token : NULL;
}

static cameo_hr argument_of_owner(const field_context *c, uint32_t index, cameo_class_id *id)
{
    if (index >= c->owner.type_args.count)
        return CAMEO_E_BAD_SIGNATURE;
    *id = c->owner.type_args.items[index];
    return CAMEO_OK;
}

static cameo_hr shared_form_of_type(field_context *c, const cameo_signature_type *type,
                                    cameo_class_id *id);

static cameo_hr shared_form_of_struct(field_context *c, const type_definition *definition,
                                      const cameo_signature_type *type, cameo_class_id *id)
{
    cameo_class_id *arguments = NULL;
    CAMEO_CHECK(make_arguments(c, type->arguments.count, &arguments));
    for (uint32_t i = 0; i < type->arguments.count; i++)
        CAMEO_CHECK(shared_form_of_type(c, &type->arguments.items[i], &arguments[i]));
    return class_of(c, definition->module, definition->token, type->arguments.count, arguments, id);
}

static cameo_hr shared_form_of_type(field_context *c, const cameo_signature_type *type,
                                    cameo_class_id *id)
{
    type = cameo_signature_unmodified(type);
    if (type->element == CAMEO_ELEMENT_TYPE_VAR) {
        CAMEO_CHECK(argument_of_owner(c, type->index, id));
        return shared_form_of_class(c, *id, id);
    }
    if (is_number(type->element))
        return core_class(c, cameo__builtin_types[type->element].name, id);
    const cameo_token *token = value_token_of(type);
    if (!token)
        return core_class(c, "System.__Canon", id);
    type_definition definition;
    CAMEO_CHECK(cameo__resolve_definition(c->scope, c->core, c->owner.module, *token, &definition));
    return shared_form_of_struct(c, &definition, type, id);
}

// The element of a type that takes no look-up; else zero.
static uint8_t plain_element_of(const cameo_signature_type *type)
{
    switch (type->element) {
    case CAMEO_ELEMENT_TYPE_PTR:
    case CAMEO_ELEMENT_TYPE_FNPTR:
    case CAMEO_ELEMENT_TYPE_BYREF:
        return CAMEO_ELEMENT_TYPE_PTR;
    case CAMEO_ELEMENT_TYPE_STRING:
    case CAMEO_ELEMENT_TYPE_OBJECT:
    case CAMEO_ELEMENT_TYPE_CLASS:
    case CAMEO_ELEMENT_TYPE_SZARRAY:
    case CAMEO_ELEMENT_TYPE_ARRAY:
        return CAMEO_ELEMENT_TYPE_OBJECT;
    case CAMEO_ELEMENT_TYPE_GENERICINST:
        return type->inner->element == CAMEO_ELEMENT_TYPE_CLASS ? CAMEO_ELEMENT_TYPE_OBJECT : 0;
    default:
        return is_number(type->element) ? type->element : 0;
    }
}

cameo_hr cameo__value_type_of_field(cameo_scope *s, cameo_class_id owner, cameo_bytes signature,
                                    cameo_value_type *type)
{
    CAMEO_LET(cameo_signature, parsed, cameo_signature_parse(s, signature));
    const cameo_signature_type *declared = cameo_signature_unmodified(&parsed.type);
    type->element = plain_element_of(declared);
    if (type->element)
        return CAMEO_OK;

    CAMEO_LET(cameo_class_info2, info, cameo_get_class_id_info2(s, owner));
    CAMEO_LET(cameo_module_id, core, cameo__core_library(s, owner));
    field_context context = {.scope = s, .core = core, .owner = info};
    if (declared->element == CAMEO_ELEMENT_TYPE_VAR) {
        cameo_class_id argument = {0};
        CAMEO_CHECK(argument_of_owner(&context, declared->index, &argument));
        return cameo__value_type_of_class(s, argument, type);
    }
    const cameo_token *token = value_token_of(declared);
    if (!token)
        return CAMEO_E_NOTSUPPORTED;
    type_definition definition;
    CAMEO_CHECK(cameo__resolve_definition(s, core, info.module, *token, &definition));
    CAMEO_CHECK(element_of(s, definition.md, definition.token, &type->element));
    if (type->element != CAMEO_ELEMENT_TYPE_VALUETYPE)
        return CAMEO_OK;
    return shared_form_of_struct(&context, &definition, declared, &type->class_id);
}
