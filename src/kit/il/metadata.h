// What the editor reads from, and adds to, the metadata of a method's module.
#ifndef KIT_IL_METADATA_H
#define KIT_IL_METADATA_H

#include "kit/il/il.h"

#include <cameo/signature.h>

// What a call's token names.
typedef struct {
    cameo_bytes signature;
    cameo_bytes type_arguments; // of a generic method; else empty
    cameo_token owner;          // nil for a call site
} il_callee;

cameo_hr cameo__il_callee(cameo_il *il, cameo_token token, il_callee *callee);
cameo_signature_type_result cameo__il_type_spec(cameo_il *il, cameo_token token);
bool cameo__il_is_value_type(cameo_il *il, cameo_type_def type);

// Decodes and checks `body` as the method's. Null if memory runs out; the result may have failed.
cameo_il *cameo__il_open(cameo_scope *s, cameo_module_id module, cameo_method_def method,
                         cameo_bytes body);

// Opens `il->emitter`. False if the method has failed, now or before.
bool cameo__il_can_emit(cameo_il *il);

// The token of a call site or a set of locals.
cameo_token cameo__il_define_signature(cameo_il *il, const cameo_signature *signature);

static inline bool il_has_implicit_this(const cameo_signature *signature)
{
    return (signature->convention & (CAMEO_CALLCONV_HASTHIS | CAMEO_CALLCONV_EXPLICITTHIS)) ==
           CAMEO_CALLCONV_HASTHIS;
}

#endif
