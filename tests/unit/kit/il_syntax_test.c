// The text of types and members, against blobs worked out from ECMA-335 II.23.2.
#include "il_fixture.h"
#include "kit/il/syntax.h"
#include "random.h"

#include <stdio.h>
#include <string.h>

static char names[512];
static il_assembly_name last_assembly;

// Every name is the first TypeRef, whose coded form is 5.
static cameo_token resolve(cameo_il *il, const il_assembly_name *assembly, cameo_token outer,
                           const char *name)
{
    (void)il;
    size_t used = strlen(names);
    const char *scope = outer.value ? "nested" : assembly->name ? assembly->name : "own";
    (void)snprintf(names + used, sizeof names - used, "%s:%s ", scope, name);
    last_assembly = *assembly;
    return (cameo_token){CAMEO_TOKEN_TYPE_REF | 1};
}

static il_member parse_method(cameo_il *il, const char *text)
{
    il_member method = {0};
    names[0] = 0;
    bool parsed = cameo__il_parse_method(il, resolve, text, &method);
    assert_int_equal(parsed, il_ok(il));
    return method;
}

static void types_have_the_standard_encoding(void **state)
{
    const struct {
        const char *text;
        cameo_bytes blob;
    } cases[] = {
        {"int32", BYTES(8)},
        {"\tnative  unsigned int\n", BYTES(0x19)},
        {"uint8 [ ] []&", BYTES(0x10, 0x1D, 0x1D, 5)},
        {"void*", BYTES(0x0F, 1)},
        {"char& pinned", BYTES(0x45, 0x10, 3)},
        {"bool[,]", BYTES(0x14, 2, 2, 0, 2, 0, 0)},
        {"bool[0...,0...]", BYTES(0x14, 2, 2, 0, 2, 0, 0)},
        {"class stringy", BYTES(0x12, 5)},
        {"class [System.Runtime]System.String[]", BYTES(0x1D, 0x0E)},
        {"valuetype [A]P`2<!0,class L`1<!!12>>",
         BYTES(0x15, 0x11, 5, 2, 0x13, 0, 0x15, 0x12, 5, 1, 0x1E, 12)},
        {"int32& modreq([A]In)", BYTES(0x1F, 5, 0x10, 8)},
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        cameo_signature_type type;
        assert_true(
            cameo__il_parse_type(il_fixture_new(*state), resolve, cases[n].text, false, &type));
        assert_same_bytes(cameo_signature_build_type(*state, &type).value, cases[n].blob);
    }
}

static void a_method_has_an_owner_a_name_and_arguments(void **state)
{
    il_member m =
        parse_method(il_fixture_new(*state),
                     "instance !!0[] [My.Lib]Café.Outer/'<>c'::'<Run>b__0'<string>(!!0, int8, "
                     "int16, int32, int64)");
    assert_string_equal(names, "My.Lib:Café.Outer nested:<>c ");
    assert_string_equal(m.name, "<Run>b__0");
    assert_same_bytes(cameo_signature_build(*state, &m.signature).value,
                      BYTES(0x30, 1, 5, 0x1D, 0x1E, 0, 0x1E, 0, 4, 6, 8, 0x0A));
    assert_same_bytes(cameo_signature_build(*state, &m.type_arguments).value, BYTES(0x0A, 1, 0x0E));
}

static void an_assembly_may_have_its_full_name(void **state)
{
    parse_method(il_fixture_new(*state), "void [mscorlib, Version=4.0.30319.1, Culture=neutral, "
                                         "PublicKeyToken=b77a5c561934E089]T::.ctor()");
    assert_string_equal(names, "mscorlib:T ");
    assert_memory_equal(last_assembly.version, ((uint16_t[]){4, 0, 30319, 1}), 8);
    assert_memory_equal(last_assembly.key_token, "\xb7\x7a\x5c\x56\x19\x34\xe0\x89", 8);
}

static void errors_give_their_column(void **state)
{
    static const char *const cases[][2] = {
        {"", "expected a type"},
        {"T::M()", "expected a type"},
        {"void T::M(int)", "valuetype NAME ...) at column 11"},
        {"void T.M()", "expected :: at column 9"},
        {"void T::M", "expected ( at column 10"},
        {"void T::M(int32,)", "at column 17"},
        {"void T::M() x", "expected nothing more at column 13"},
        {"void T::'M()", "quote is closed"},
        {"void List`1<int32>::M()", "class or valuetype before"},
        {"!!99999999999999999999 T::M()", "a smaller number"},
        {"void [A, PublicKeyToken=12]T::M()", "16 hexadecimal digits"},
        {NULL, "is null"},
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        cameo_il *il = il_fixture_new(*state);
        parse_method(il, cases[n][0]);
        assert_il_failed(il, CAMEO_E_INVALIDARG, cases[n][1]);
    }
}

static void endless_nesting_is_refused(void **state)
{
    static char text[8 * 5000 + 1];
    for (size_t n = 0; n < 5000; n++)
        memcpy(text + 8 * n, "class L<", 9);
    cameo_il *il = il_fixture_new(*state);
    parse_method(il, text);
    assert_il_failed(il, CAMEO_E_LIMIT, "nest more than");
}

static void damaged_text_is_refused_or_builds(void **state)
{
    static const char valid[] =
        "instance valuetype [A, Version=1.2]P`2<!0, bool[,]>& modopt(M) class "
        "[B]O/'I'<native int*>::Run<string[]>(!!0, class C pinned)";
    rng random = {1};
    int built = 0;
    for (int round = 0; round < 20000; round++, cameo_scope_close(*state)) {
        char text[sizeof valid];
        memcpy(text, valid, sizeof valid);
        char stray = valid[rng_below(&random, sizeof valid)];
        if (round % 2)
            rng_damage(&random, text, sizeof text - 1);
        else
            text[rng_below(&random, sizeof text - 1)] = stray;
        cameo_il *il = il_fixture_new(*state);
        il_member m = parse_method(il, text);
        if (il_ok(il))
            built += cameo_succeeded(cameo_signature_build(*state, &m.signature).hr);
        else
            assert_il_failed(il, CAMEO_E_INVALIDARG, "at column");
    }
    assert_true(built > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IL_TEST(types_have_the_standard_encoding),
        IL_TEST(a_method_has_an_owner_a_name_and_arguments),
        IL_TEST(an_assembly_may_have_its_full_name),
        IL_TEST(errors_give_their_column),
        IL_TEST(endless_nesting_is_refused),
        IL_TEST(damaged_text_is_refused_or_builds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
