// Demangling of C# and C++ names, safe text and quantities.
#include "report/symbols/csharp_demangle.h"
#include "report/symbols/native.h"
#include "report/symbols/visual_basic_demangle.h"
#include "util/command/text_pool.h"
#include "util/command/units.h"

#include "random.h"
#include "unit.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_freed(char *found, const char *wanted)
{
    assert_string_equal(found, wanted);
    free(found);
}

static void generated_names_read_as_the_source(void **state)
{
    static const char *const cases[][2] = {
        {"Shop.Cart.<Load>d__3.MoveNext()", "Shop.Cart.Load(...)"},
        {"Shop.Cart<T>.<Load>d__3<U>.MoveNext()", "Shop.Cart<T>.Load<U>(...)"},
        {"Cart.<Items>d__1.System.IDisposable.Dispose()",
         "Cart.Items.System.IDisposable.Dispose()"},
        {"Cart.<Shop-ICart-Load>d__2.MoveNext()", "Cart.Shop.ICart.Load(...)"},
        {"Cart.<Shop-ICart<T>-Load>d__2.MoveNext()", "Cart.Shop.ICart<T>.Load(...)"},
        {"Cart.<>c.<Sum>b__12_0(int)", "Cart.Sum.lambda#1(int)"},
        {"Cart.<>c__4<T>.<Sum>b__4_11(T)", "Cart.Sum.lambda#12(T)"},
        {"Cart.<>c__DisplayClass3_0.<Sum>b__1(int)", "Cart.Sum.lambda#2(int)"},
        {"Cart.<Sum>b__3_0()", "Cart.Sum.lambda#1()"},
        {"Cart.<>c.<.cctor>b__9_0()", "Cart..cctor.lambda#1()"},
        {"Cart.<>c.<<Sum>b__0_0>d.MoveNext()", "Cart.Sum.lambda#1(...)"},
        {"Cart.<Sum>g__Add|0_0(int)", "Cart.Sum.Add(int)"},
        {"Cart.<Sum>g__Add|0_0(int, ref Cart.<>c__DisplayClass0_0)", "Cart.Sum.Add(int)"},
        {"C.<S>g__A|0_0(ref C.<>c__DisplayClass0_0, ref C.<>c__DisplayClass0_1)", "C.S.A()"},
        {"Cart.<<Sum>g__Add|0_0>d.MoveNext()", "Cart.Sum.Add(...)"},
        {"Program.<Main>$(string[])", "Program.Main(string[])"},
        {"Program.<<Main>$>d__0.MoveNext()", "Program.Main(...)"},
        {"Program.<<Main>$>g__Größe|0_0()", "Program.Main.Größe()"},
        {"Box<int, Cart.<Load>d__3>.MoveNext(Thread)", "Box<int, Cart.Load>.MoveNext(Thread)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_freed(csharp_demangle_name(cases[i][0]), cases[i][1]);
}

static void other_names_stay(void **state)
{
    static const char *const names[] = {
        "",
        "<",
        "A.<",
        "List<T>.Add(T)",
        "Cart.<>c..ctor()",
        "Cart.<>c__DisplayClass3_0",
        "Cart.Add(ref int, ref List<int>)",
        "<Module>.Run()",
        "<>f__AnonymousType0<A>.ToString()",
        "Cart.<Total>k__BackingField",
        "<b>bold</b>",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        expect_freed(csharp_demangle_name(names[i]), names[i]);
}

static void any_name_can_be_rewritten(void **state)
{
    static const char *const pieces[] = {
        "<",   "<",   ">",   ">",  ".",    ".<",          "<>c", "__DisplayClass0_0",
        "b__", "g__", "d__", "d",  "$",    "|",           "1",   "A",
        "(",   ")",   ",",   ", ", "ref ", ".MoveNext()",
    };
    rng r = {3};
    for (int round = 0; round < 100000; round++) {
        char name[512] = "";
        for (size_t n = rng_below(&r, 20), length = 0; n; n--)
            length += (size_t)sprintf(name + length, "%s",
                                      pieces[rng_below(&r, sizeof pieces / sizeof *pieces)]);
        char *exact = strdup(name); // so that a sanitizer sees any read past its end
        char *readable = csharp_demangle_name(exact);
        assert_in_range(strlen(readable), 0, 3 * strlen(name));
        free(readable);
        free(exact);
    }
}

static void visual_basic_lambdas_are_shortened(void **state)
{
    static const char *const names[][2] = {
        {"App._Closure$__3-0._Lambda$__1(int)", "App.lambda#3-1(int)"},
        {"App._Closure$__._Lambda$__3-1(...)", "App.lambda#3-1(...)"},
        {"App._Lambda$__12-0()", "App.lambda#12-0()"},
        {"App._Lambda$__0(App._Closure$__3-0)", "App.lambda#0(App._Closure$__3-0)"},
        {"App._Closure$__3-0..ctor()", "App._Closure$__3-0..ctor()"},
        {"App._Lambda$__", "App._Lambda$__"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char *name = strdup(names[i][0]);
        visual_basic_demangle_lambda(name);
        expect_freed(name, names[i][1]);
    }
}

static void any_visual_basic_name_is_rewritten_within_its_length(void **state)
{
    static const char *const pieces[] = {"._Closure$__", "._Lambda$__", "1", "234", "-", "(", "A"};
    rng r = {5};
    for (int round = 0; round < 20000; round++) {
        char name[128] = "";
        for (size_t n = rng_below(&r, 8), length = 0; n; n--)
            length += (size_t)sprintf(name + length, "%s",
                                      pieces[rng_below(&r, sizeof pieces / sizeof *pieces)]);
        size_t before = strlen(name);
        visual_basic_demangle_lambda(name);
        assert_in_range(strlen(name), 0, before);
    }
}

static void native_names_are_demangled(void **state)
{
    expect_freed(native_display_name("_ZN3WKS7gc_heap4markEPhi"),
                 "WKS::gc_heap::mark(unsigned char*, int)");
    expect_freed(native_display_name("memcpy@@GLIBC_2.14"), "memcpy");
    expect_freed(native_display_name("_Znot mangled"), "_Znot mangled");
}

static void a_symbol_that_doubles_thirty_times_is_left_mangled(void **state)
{
    char symbol[512] = "_Z1f1A1BIS_S_E";
    for (const char *digit = "123456789ABCDEFGHIJKLMNOPQRSTU"; *digit; digit++)
        sprintf(symbol + strlen(symbol), "S0_IS%c_S%c_E", *digit, *digit);
    expect_freed(native_display_name(symbol), symbol);
}

static void unsafe_text_is_escaped(void **state)
{
    text_pool *pool = text_pool_new();
    assert_string_equal(text_safe(pool, "Größe 速度 😀 <&\">"), "Größe 速度 😀 <&\">");
    assert_string_equal(text_safe(pool, "\x1b[2J\n\x7f"), "\\x1b[2J\\x0a\\x7f");
    assert_string_equal(text_safe(pool, "\xc2\x9b\xe2\x80\xa8"), "\\u009b\\u2028");
    assert_string_equal(text_safe(pool, "\xc0\x80\xed\xa0\x80\xe2"),
                        "\\xc0\\x80\\xed\\xa0\\x80\\xe2");
    assert_ptr_equal(text_intern(pool, "a"), text_format(pool, "%c", 'a'));
    text_pool_free(pool);
}

static void any_bytes_become_plain_utf8(void **state)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    text_pool *pool = text_pool_new();
    rng r = {4};
    for (int round = 0; round < 20000; round++) {
        char text[16] = "";
        rng_fill(&r, text, sizeof text - 1);
        const char *safe = text_safe(pool, text);
        assert_ptr_equal(text_safe(pool, safe), safe);
        wchar_t wide[128];
        size_t length = mbstowcs(wide, safe, 128);
        assert_in_range(length, 0, 127);
        for (size_t i = 0; i < length; i++)
            assert_true(wide[i] >= 0x20 && (wide[i] < 0x7f || wide[i] >= 0xa0));
    }
    text_pool_free(pool);
}

static void expect_units(value_unit unit, uint64_t value, const char *wanted)
{
    units_text found = units_format(unit, value);
    assert_string_equal(found.text, wanted);
}

static void quantities_have_three_figures(void **state)
{
    expect_units(UNIT_NANOSECONDS, 999, "999 ns");
    expect_units(UNIT_NANOSECONDS, 999600000, "1.00 s");
    expect_units(UNIT_NANOSECONDS, 7200000000000, "7200 s");
    expect_units(UNIT_BYTES, 12340000, "12.3 MB");
    expect_units(UNIT_COUNT, UINT64_MAX, "18,446,744,073,709,551,615");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_names_read_as_the_source),
        cmocka_unit_test(other_names_stay),
        cmocka_unit_test(any_name_can_be_rewritten),
        cmocka_unit_test(visual_basic_lambdas_are_shortened),
        cmocka_unit_test(any_visual_basic_name_is_rewritten_within_its_length),
        cmocka_unit_test(native_names_are_demangled),
        cmocka_unit_test(a_symbol_that_doubles_thirty_times_is_left_mangled),
        cmocka_unit_test(unsafe_text_is_escaped),
        cmocka_unit_test(any_bytes_become_plain_utf8),
        cmocka_unit_test(quantities_have_three_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
