// Methods with no runtime behind them. Every token with a row exists, and a method token's row
// spells out its signature.
#ifndef TESTS_IL_FIXTURE_H
#define TESTS_IL_FIXTURE_H

#include "kit/il/il.h"
#include "unit.h"

#define BYTES(...) \
    ((cameo_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})
#define A_TYPE ((cameo_token){CAMEO_TOKEN_TYPE_REF | 7})

enum {
    FIXTURE_VARIABLES = 300
};

// cmocka's set-up and tear-down: `*state` is a scope.
int il_fixture_open(void **state);
int il_fixture_close(void **state);
#define IL_TEST(test) cmocka_unit_test_setup_teardown(test, il_fixture_open, il_fixture_close)

// An empty void method with FIXTURE_VARIABLES arguments, and as many locals.
cameo_il *il_fixture_new(cameo_scope *s);
cameo_il *il_fixture_decode(cameo_scope *s, cameo_bytes body);
cameo_token il_fixture_method(uint32_t parameters, bool returns_value);

// Asserts that it succeeds.
cameo_il_encoded il_fixture_encode(cameo_il *il);
cameo_il_instruction *il_fixture_label(cameo_il *il);
void il_fixture_pad(cameo_il *il, size_t nops);
void assert_same_bytes(cameo_bytes actual, cameo_bytes expected);
void assert_il_failed(const cameo_il *il, cameo_hr status, const char *words);

#endif
