// UTF-8, UTF-16 and GUIDs.
#include "random.h"
#include "unit.h"

#include <cameo.h>
#include <string.h>
#include <strings.h>

static void known_text_converts_both_ways(void **state)
{
    (void)state;
    cameo_scope s;
    cameo_scope_open(&s);
    static const cameo_char16 wide[] = u"aé名𝒳";
    assert_string_equal(cameo_to_utf8(&s, wide, 5).value, "aé名𝒳");
    assert_string_equal(cameo_to_utf8(&s, wide, 4).value, "aé名\uFFFD");
    assert_string_equal(cameo_to_utf8(&s, wide + 4, 1).value, "\uFFFD");
    cameo_utf16 back = cameo_to_utf16(&s, "aé名𝒳").value;
    assert_int_equal(back.length, 5);
    assert_memory_equal(back.data, wide, sizeof wide);

    static const char *const malformed[] = {"\x80",         "\xC3",         "\xC0\x80",
                                            "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                            "\xFF",         "\xE2\x82z"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        assert_true(cameo_hr_equal(cameo_to_utf16(&s, malformed[i]).hr, CAMEO_E_BAD_UTF8));
    cameo_scope_close(&s);
}

static void any_units_give_valid_utf8_and_cut_cleanly(void **state)
{
    (void)state;
    static const cameo_char16 bases[] = {0x20, 0x400, 0x4E00, 0xD800, 0xDC00};
    rng r = {1};
    cameo_scope s;
    for (int round = 0; round < 5000; round++) {
        cameo_scope_open(&s);
        cameo_char16 units[20];
        size_t length = rng_below(&r, 21);
        for (size_t i = 0; i < length; i++)
            units[i] = (cameo_char16)(bases[rng_below(&r, 5)] + rng_below(&r, 0x400));
        const char *text = cameo_to_utf8(&s, units, length).value;
        cameo_utf16_result back = cameo_to_utf16(&s, text);
        assert_true(cameo_succeeded(back.hr));
        assert_int_equal(back.value.length, length);
        for (size_t i = 0; i < length; i++)
            assert_true(back.value.data[i] == units[i] || back.value.data[i] == 0xFFFD);

        char cut[30];
        size_t capacity = 1 + rng_below(&r, sizeof cut);
        assert_int_equal(cameo_raw_to_utf8(cut, capacity, units, length), strlen(text));
        assert_true(strlen(cut) < capacity && strncmp(cut, text, strlen(cut)) == 0);
        assert_true(cameo_succeeded(cameo_to_utf16(&s, cut).hr));
        cameo_scope_close(&s);
    }
}

static void bytes_that_are_taken_come_back_unchanged(void **state)
{
    (void)state;
    rng r = {2};
    cameo_scope s;
    for (int round = 0; round < 5000; round++) {
        cameo_scope_open(&s);
        char text[] = "aé名𝒳z";
        rng_damage(&r, text, sizeof text - 1);
        cameo_utf16_result wide = cameo_to_utf16(&s, text);
        if (cameo_succeeded(wide.hr))
            assert_string_equal(cameo_to_utf8(&s, wide.value.data, wide.value.length).value, text);
        cameo_scope_close(&s);
    }
}

static void guids_are_read_strictly(void **state)
{
    (void)state;
    cameo_guid known = cameo_guid_parse("{FCE5EFA0-8BBA-4f8e-A036-8F2022B08466}").value;
    assert_true(cameo_guid_equal(&known, &cameo_iid_metadata_import2));
    assert_true(cameo_failed(cameo_guid_parse("{fce5efa0-8bba-4f8e-a036-8f2022b08466").hr));
    assert_true(cameo_failed(cameo_guid_parse("fce5efa0-8bba-4f8e-a036-8f2022b08466}").hr));

    rng r = {3};
    for (int round = 0; round < 5000; round++) {
        cameo_guid guid;
        rng_fill(&r, &guid, sizeof guid);
        char text[CAMEO_GUID_TEXT_SIZE], again[CAMEO_GUID_TEXT_SIZE];
        cameo_guid_result read = cameo_guid_parse(cameo_guid_format(&guid, text));
        assert_true(cameo_guid_equal(&read.value, &guid));
        rng_damage(&r, text, sizeof text - 1);
        read = cameo_guid_parse(text);
        if (cameo_succeeded(read.hr))
            assert_int_equal(strcasecmp(cameo_guid_format(&read.value, again), text), 0);
    }
}

static void printable_text_is_utf8_without_controls(void **state)
{
    (void)state;
    cameo_scope s;
    cameo_scope_open(&s);
    const char *hostile = "a\n\x1b[2J\x7f\xc2\x9b\xc2\xa0\xf0\x9f\x8c\x8d\xe2\x82";
    assert_string_equal(cameo_to_printable(&s, hostile).value, "a??[2J??\xc2\xa0\xf0\x9f\x8c\x8d?");
    const char reordering[] = {'a', '\xe2', '\x80', '\xae', 'b', '\xe2', '\x80', '\xa8', 0};
    assert_string_equal(cameo_to_printable(&s, reordering).value, "a?b?");
    rng r = {4};
    for (int round = 0; round < 5000; round++) {
        char text[24] = {0};
        rng_fill(&r, text, sizeof text - 1);
        cameo_utf16_result units = cameo_to_utf16(&s, cameo_raw_to_printable(text));
        assert_true(cameo_succeeded(units.hr));
        for (size_t i = 0; i < units.value.length; i++)
            assert_true((units.value.data[i] >= ' ' && units.value.data[i] < 0x7F) ||
                        units.value.data[i] >= 0xA0);
        cameo_scope_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_text_converts_both_ways),
        cmocka_unit_test(any_units_give_valid_utf8_and_cut_cleanly),
        cmocka_unit_test(bytes_that_are_taken_come_back_unchanged),
        cmocka_unit_test(printable_text_is_utf8_without_controls),
        cmocka_unit_test(guids_are_read_strictly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
