// What the signature parser and the builder must agree on. Calls nothing.
#ifndef CAMEO_KIT_SIGNATURE_GRAMMAR_H
#define CAMEO_KIT_SIGNATURE_GRAMMAR_H

#include <cameo/signature.h>

enum {
    // Newer runtimes write this, a "required" byte and a class id for a dynamic method's modifier.
    ELEMENT_MODIFIER_BY_CLASS_ID = 0x22,
    MAX_TOKEN_ROW = 0x00FFFFFF,
    TYPE_TABLE_COUNT = 3,
};

// What follows an element's byte.
typedef enum element_form {
    FORM_INVALID,
    FORM_PLAIN,
    FORM_TOKEN,
    FORM_INDEX,
    FORM_INNER,
    FORM_MODIFIER,
    FORM_ARRAY,
    FORM_INSTANCE,
    FORM_METHOD,
    FORM_CLASS_ID,
} element_form;

static inline element_form form_of(cameo_element_type element)
{
    switch (element) {
    case CAMEO_ELEMENT_TYPE_TYPEDBYREF:
    case CAMEO_ELEMENT_TYPE_I:
    case CAMEO_ELEMENT_TYPE_U:
    case CAMEO_ELEMENT_TYPE_OBJECT:
        return FORM_PLAIN;
    case CAMEO_ELEMENT_TYPE_CLASS:
    case CAMEO_ELEMENT_TYPE_VALUETYPE:
        return FORM_TOKEN;
    case CAMEO_ELEMENT_TYPE_VAR:
    case CAMEO_ELEMENT_TYPE_MVAR:
        return FORM_INDEX;
    case CAMEO_ELEMENT_TYPE_PTR:
    case CAMEO_ELEMENT_TYPE_BYREF:
    case CAMEO_ELEMENT_TYPE_SZARRAY:
    case CAMEO_ELEMENT_TYPE_PINNED:
        return FORM_INNER;
    case CAMEO_ELEMENT_TYPE_CMOD_REQD:
    case CAMEO_ELEMENT_TYPE_CMOD_OPT:
        return FORM_MODIFIER;
    case CAMEO_ELEMENT_TYPE_ARRAY:
        return FORM_ARRAY;
    case CAMEO_ELEMENT_TYPE_GENERICINST:
        return FORM_INSTANCE;
    case CAMEO_ELEMENT_TYPE_FNPTR:
        return FORM_METHOD;
    case CAMEO_ELEMENT_TYPE_INTERNAL:
        return FORM_CLASS_ID;
    default:
        return element >= CAMEO_ELEMENT_TYPE_VOID && element <= CAMEO_ELEMENT_TYPE_STRING
                   ? FORM_PLAIN
                   : FORM_INVALID;
    }
}

// The table that the low two bits of an encoded token stand for.
static inline uint32_t type_table(uint32_t tag)
{
    static const uint32_t tables[TYPE_TABLE_COUNT] = {CAMEO_TOKEN_TYPE_DEF, CAMEO_TOKEN_TYPE_REF,
                                                      CAMEO_TOKEN_TYPE_SPEC};
    return tables[tag];
}

static inline bool can_be_instantiated(const cameo_signature_type *type)
{
    return form_of(type->element) == FORM_TOKEN || form_of(type->element) == FORM_CLASS_ID;
}

static inline bool is_valid_shape(const cameo_array_shape *shape)
{
    return shape->rank > 0 && shape->sizes.count <= shape->rank &&
           shape->lower_bounds.count <= shape->rank;
}

// The parts that a kind of signature has, in the order of the blob.
typedef struct signature_parts {
    bool valid;
    bool generic_count;
    bool type;
    bool list;
    bool method; // Only a method's list may hold a sentinel.
} signature_parts;

static inline signature_parts parts_of(uint8_t convention)
{
    signature_parts parts = {.valid = true, .type = true, .list = true};
    const unsigned kind = convention & (unsigned)CAMEO_CALLCONV_MASK;
    if (kind == CAMEO_CALLCONV_FIELD)
        parts.list = false;
    else if (kind == CAMEO_CALLCONV_LOCAL_SIG || kind == CAMEO_CALLCONV_GENERICINST)
        parts.type = false;
    else if (kind > CAMEO_CALLCONV_NATIVEVARARG)
        parts.valid = false;
    else if (kind != CAMEO_CALLCONV_PROPERTY)
        parts.method = true;
    parts.generic_count = parts.method && (convention & CAMEO_CALLCONV_GENERIC);
    return parts;
}

#endif
