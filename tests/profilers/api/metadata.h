// What the topics that read and write metadata share.
#ifndef API_METADATA_H
#define API_METADATA_H

#include "check.h"

#define STATIC_INT_OF_TWO_INTS BYTES(0x00, 2, 0x08, 0x08, 0x08)
#define INT_FIELD BYTES(0x06, 0x08)

static inline cameo_metadata metadata_of(cameo_scope *s, const char *class_name)
{
    return GET(cameo_get_module_metadata(s, module_of(s, PUBLISHED(class_id, class_name))));
}

static inline cameo_token assembly_ref(cameo_scope *s, cameo_metadata md, const char *name)
{
    CAMEO_FOR_EACH (cameo_assembly_ref, ref, GET(cameo_md_enum_assembly_refs(s, md))) {
        if (IS(GET(cameo_md_get_assembly_ref_props(s, md, ref)).name, name))
            return CAMEO_TOKEN(ref);
    }
    return NIL;
}

// The reference to a type of this name, whichever assembly the compiler found it in.
static inline cameo_token type_ref(cameo_scope *s, cameo_metadata md, const char *name)
{
    CAMEO_FOR_EACH (cameo_type_ref, ref, GET(cameo_md_enum_type_refs(s, md))) {
        if (IS(GET(cameo_md_get_type_ref_props(s, md, ref)).name, name))
            return CAMEO_TOKEN(ref);
    }
    return NIL;
}

static inline bool is_int(cameo_constant constant, int32_t number)
{
    return constant.type == CAMEO_ELEMENT_TYPE_I4 && memcmp(constant.data, &number, 4) == 0;
}

#define INT_CONSTANT(number) ((cameo_constant){CAMEO_ELEMENT_TYPE_I4, &(int32_t){number}, 0})
#define NO_CONSTANT ((cameo_constant){0})

#endif
