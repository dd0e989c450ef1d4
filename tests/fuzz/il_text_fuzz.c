// A type, method, field or call site, written as ILAsm writes it. What is accepted has a signature,
// and what is refused has a reason.
#include "fuzz.h"

#include "kit/il/syntax.h"

static cameo_token any_type(cameo_il *il, const il_assembly_name *assembly, cameo_token outer,
                            const char *name)
{
    (void)il, (void)outer;
    CHECK(*name && (!assembly->name || *assembly->name));
    return (cameo_token){CAMEO_TOKEN_TYPE_REF | 1};
}

static void check_built(cameo_bytes_result blob)
{
    CHECK(cameo_succeeded(blob.hr) || cameo_hr_equal(blob.hr, CAMEO_E_LIMIT));
}

static void check_kind(cameo_scope *s, const char *text, int kind)
{
    cameo_il *il = cameo__il_new(s, NULL);
    il_member m = {0};
    bool parsed = kind == 0   ? cameo__il_parse_method(il, any_type, text, &m)
                  : kind == 1 ? cameo__il_parse_field(il, any_type, text, &m)
                  : kind == 2 ? cameo__il_parse_call_site(il, any_type, text, &m.signature)
                              : cameo__il_parse_type(il, any_type, text, kind == 3, &m.owner);
    CHECK(parsed == il_ok(il) && parsed == !*cameo_il_error(il));
    if (parsed && kind <= 2)
        check_built(cameo_signature_build(s, &m.signature));
    if (parsed && kind != 2)
        check_built(cameo_signature_build_type(s, &m.owner));
    if (parsed && m.type_arguments.types.count)
        check_built(cameo_signature_build(s, &m.type_arguments));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text((fuzz_input){data, size});
    cameo_scope s;
    cameo_scope_open(&s);
    for (int kind = 0; kind < 5; kind++)
        check_kind(&s, text, kind);
    cameo_scope_close(&s);
    free(text);
    return 0;
}
