// Runs each part of the kit that needs no runtime with its first allocation failing, then its
// second, and so on. It must report every one, and leak nothing.
#include "il_fixture.h"
#include "kit/il/syntax.h"

#include <cameo.h>
#include <string.h>

static size_t asked, doomed; // allocations so far, and the number of the one to fail
static long blocks, cleanups;

static bool may_allocate(void)
{
    return ++asked != doomed;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_cameo_scope_alloc(cameo_scope *s, size_t size);
void *__wrap_cameo_scope_alloc(cameo_scope *s, size_t size);
void *__real_cameo_scope_alloc_array(cameo_scope *s, size_t count, size_t size);
void *__wrap_cameo_scope_alloc_array(cameo_scope *s, size_t count, size_t size);
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void __real_free(void *block);
void __wrap_free(void *block);

void *__wrap_cameo_scope_alloc(cameo_scope *s, size_t size)
{
    return may_allocate() ? __real_cameo_scope_alloc(s, size) : NULL;
}

void *__wrap_cameo_scope_alloc_array(cameo_scope *s, size_t count, size_t size)
{
    return may_allocate() ? __real_cameo_scope_alloc_array(s, count, size) : NULL;
}

void *__wrap_malloc(size_t size)
{
    void *block = may_allocate() ? __real_malloc(size) : NULL;
    blocks += block != NULL;
    return block;
}

void __wrap_free(void *block)
{
    blocks -= block != NULL;
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// `il` is an empty method, made before the count starts.
typedef cameo_hr job(cameo_scope *s, cameo_il *il);

static void fail_each_allocation(job *run, size_t at_least)
{
    for (size_t n = 1;; n++) {
        cameo_scope s;
        cameo_scope_open(&s);
        doomed = 0;
        blocks = cleanups = 0;
        cameo_il *il = il_fixture_new(&s);
        asked = 0;
        doomed = n;
        cameo_hr hr = run(&s, il);
        cameo_scope_close(&s);
        assert_int_equal(blocks, 0);
        assert_int_equal(cleanups, 0);
        assert_string_equal(cameo_hr_name(hr), asked < n ? "S_OK" : "E_OUTOFMEMORY");
        if (asked < n)
            break;
    }
    assert_in_range(asked, at_least, 1000);
}

static void clean_up(void *unused)
{
    cleanups--;
}

static cameo_hr fill_scope(cameo_scope *s, cameo_il *il)
{
    for (size_t i = 0; i < 3000; i++) {
        cleanups++;
        CAMEO_CHECK(cameo_scope_defer(s, clean_up, NULL));
        if (i % 1000 == 0 && !cameo_scope_alloc(s, 100000))
            return CAMEO_E_OUTOFMEMORY;
    }
    return CAMEO_OK;
}

static cameo_string_result never_null(cameo_string_result text)
{
    if (cameo_failed(text.hr))
        assert_string_equal(text.value, "");
    return text;
}

static cameo_hr convert_text(cameo_scope *s, cameo_il *il)
{
    const char *wide = CAMEO_TRY(never_null(cameo_text_format(s, "%20000s", "\xc3\xa9")));
    cameo_utf16 units = CAMEO_TRY(cameo_to_utf16(s, wide));
    const char *again = CAMEO_TRY(never_null(cameo_to_utf8(s, units.data, units.length)));
    assert_string_equal(CAMEO_TRY(never_null(cameo_to_printable(s, again))), wide);
    return cameo_event_data_text(s, wide).hr;
}

static cameo_hr copy_signature(cameo_scope *s, cameo_il *il)
{
    // List<int[]> (bool[2, 1...], delegate*<string, void>, modreq(T) ref int)
    cameo_bytes blob = BYTES(0, 3, 0x15, 0x12, 5, 1, 0x1D, 8, 0x14, 2, 2, 1, 2, 2, 0, 2, 0x1B, 0, 1,
                             1, 0x0E, 0x1F, 5, 0x10, 8);
    cameo_signature method = CAMEO_TRY(cameo_signature_parse(s, blob));
    assert_same_bytes(CAMEO_TRY(cameo_signature_build(s, &method)), blob);
    cameo_signature_type type = CAMEO_TRY(cameo_signature_parse_type(s, method.type.bytes));
    assert_same_bytes(CAMEO_TRY(cameo_signature_build_type(s, &type)), method.type.bytes);
    return CAMEO_OK;
}

static cameo_hr edit_method(cameo_scope *s, cameo_il *il)
{
    // try { switch (a0) { case 0: ; } } finally { }
    cameo__il_decode_body(il,
                          BYTES(0x0B, 0x30, 1, 0, 14, 0, 0, 0, 0, 0, 0, 0,                     //
                                0x02, 0x45, 1, 0, 0, 0, 0, 0, 0, 0, 0xDE, 1, 0xDC, 0x2A, 0, 0, //
                                1, 16, 0, 0, 2, 0, 0, 0, 12, 12, 0, 1, 0, 0, 0, 0));
    uint32_t local = cameo_il_add_local_blob(il, BYTES(CAMEO_ELEMENT_TYPE_I4));
    cameo_il_instruction *past = cameo_il_new_label(il);
    cameo_il_after(il, cameo_il_wrap(il, CAMEO_IL_WRAP_EXCEPTION).exit);
    cameo_il_emit_int(il, CAMEO_IL_LDLOC, local);
    cameo_il_emit_switch(il, &past, 1);
    cameo_il_replace(il, cameo_il_emit(il, CAMEO_IL_BREAK));
    il_fixture_pad(il, 200);
    cameo_il_place(il, past);
    cameo_il_encoded_result encoded = cameo_il_encode(il);
    assert_int_equal(encoded.value.body.size > 0, cameo_succeeded(encoded.hr));
    assert_string_equal(cameo_il_error(il), cameo_failed(encoded.hr) ? "out of memory" : "");
    CAMEO_CHECK(encoded.hr);
    return never_null(cameo_il_to_text(il)).hr;
}

static cameo_token resolve(cameo_il *il, const il_assembly_name *assembly, cameo_token outer,
                           const char *name)
{
    assert_non_null(name);
    return A_TYPE;
}

static cameo_hr parse_member(cameo_scope *s, cameo_il *il)
{
    const char *text = "instance !!0[,] class [A, Version=1.2]Outer/List`1<int32&>::Add<string>("
                       "bool, char, int8*, int16[], int32 modreq([A]In))";
    il_member member;
    bool parsed = cameo__il_parse_method(il, resolve, text, &member);
    assert_int_equal(parsed, il_ok(il));
    return cameo_il_status(il);
}

static cameo_hr read_events(cameo_scope *s, cameo_il *il)
{
    // E {O: {S: string}}
    const cameo_event described = {
        .metadata =
            BYTES(1, 0, 0, 0, 'E', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, //
                  1, 0, 0, 0, CAMEO_EVENT_TYPE_OBJECT, 0, 0, 0,                             //
                  1, 0, 0, 0, CAMEO_EVENT_TYPE_STRING, 0, 0, 0, 'S', 0, 0, 0, 'O', 0, 0, 0),
        .payload = BYTES('x', 0, 0, 0),
    };
    cameo_event_record record = CAMEO_TRY(cameo_event_decode(s, "Mine", &described));
    assert_string_equal(CAMEO_TRY(never_null(cameo_event_get_string(s, &record, "O.S"))), "x");

    const cameo_event known = {.id = 1, .payload = BYTES(7, 0, 0, 0)};
    record = CAMEO_TRY(cameo_event_decode(s, CAMEO_RUNTIME_PROVIDER, &known));
    assert_int_equal(CAMEO_TRY(cameo_event_get_u64(s, &record, "Count")), 7);
    return CAMEO_OK;
}

static void scopes(void **state)
{
    fail_each_allocation(fill_scope, 8);
}

static void text(void **state)
{
    fail_each_allocation(convert_text, 10);
}

static void signatures(void **state)
{
    fail_each_allocation(copy_signature, 15);
}

static void il_bodies(void **state)
{
    fail_each_allocation(edit_method, 230);
}

static void il_syntax(void **state)
{
    fail_each_allocation(parse_member, 15);
}

static void events(void **state)
{
    fail_each_allocation(read_events, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scopes),    cmocka_unit_test(text),      cmocka_unit_test(signatures),
        cmocka_unit_test(il_bodies), cmocka_unit_test(il_syntax), cmocka_unit_test(events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
