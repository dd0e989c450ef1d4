// Methods with no runtime behind them.
#include "il_fixture.h"

#include <string.h>

static bool exists(cameo_il *il, cameo_token token)
{
    (void)il;
    return !cameo_token_is_nil(token);
}

static bool call_shape(cameo_il *il, cameo_token token, il_call_shape *shape)
{
    (void)il;
    *shape =
        (il_call_shape){.parameters = (token.value & 0xFF) / 2, .returns_value = token.value & 1};
    return true;
}

static cameo_token define_locals(cameo_il *il)
{
    return (cameo_token){CAMEO_TOKEN_SIGNATURE | il->method.local_count};
}

int il_fixture_open(void **state)
{
    static cameo_scope scope;
    cameo_scope_open(&scope);
    *state = &scope;
    return 0;
}

int il_fixture_close(void **state)
{
    cameo_scope_close(*state);
    return 0;
}

cameo_il *il_fixture_new(cameo_scope *s)
{
    static const il_tokens tokens = {exists, call_shape, define_locals};
    cameo_il *il = cameo__il_new(s, &tokens);
    assert_non_null(il);
    il->method.argument_count = il->method.local_count = FIXTURE_VARIABLES;
    return il;
}

cameo_il *il_fixture_decode(cameo_scope *s, cameo_bytes body)
{
    cameo_il *il = il_fixture_new(s);
    cameo__il_decode_body(il, body);
    return il;
}

cameo_token il_fixture_method(uint32_t parameters, bool returns_value)
{
    return (cameo_token){CAMEO_TOKEN_METHOD_DEF | 0x100 | parameters * 2 | returns_value};
}

cameo_il_encoded il_fixture_encode(cameo_il *il)
{
    cameo_il_encoded_result encoded = cameo_il_encode(il);
    assert_string_equal(cameo_il_error(il), "");
    assert_int_equal(encoded.hr.code, 0);
    return encoded.value;
}

cameo_il_instruction *il_fixture_label(cameo_il *il)
{
    return cameo_il_place(il, cameo_il_new_label(il));
}

void il_fixture_pad(cameo_il *il, size_t nops)
{
    while (nops--)
        cameo_il_emit(il, CAMEO_IL_NOP);
}

void assert_same_bytes(cameo_bytes actual, cameo_bytes expected)
{
    assert_int_equal(actual.size, expected.size);
    assert_memory_equal(actual.data, expected.data, expected.size);
}

void assert_il_failed(const cameo_il *il, cameo_hr status, const char *words)
{
    if (!strstr(cameo_il_error(il), words))
        fail_msg("the error \"%s\" does not say \"%s\"", cameo_il_error(il), words);
    assert_int_equal(cameo_il_status(il).code, status.code);
}
