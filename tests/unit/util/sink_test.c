// What goes into a sink comes out, plain or through gzip, at every size around a block's end.
#include "random.h"
#include "unit.h"
#include "util/command/gzip.h"
#include "util/command/json.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MAX_SIZE = 200000,
    BLOCK = 49152
};

typedef enum {
    PLAIN,
    GZIP,
    GZIP_BASE64
} coding_kind;

static size_t decode_base64(char *text, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    assert_int_equal(length % 4, 0);
    size_t size = 0, used = strspn(text, digits);
    assert_true(length - used <= 2 && strspn(text + used, "=") == length - used);
    unsigned bits = 0;
    for (size_t i = 0; i < used; i++) {
        bits = bits << 6 | (unsigned)(strchr(digits, text[i]) - digits);
        if (i % 4 != 0)
            text[size++] = (char)(bits >> (6 - 2 * (i % 4)));
    }
    return size;
}

static void assert_unpacks_to(char *packed, size_t packed_size, const uint8_t *data, size_t size)
{
    static uint8_t plain[MAX_SIZE + 1];
    z_stream z = {.next_in = (uint8_t *)packed, .avail_in = (uInt)packed_size};
    z.next_out = plain;
    z.avail_out = sizeof plain;
    assert_int_equal(inflateInit2(&z, MAX_WBITS + 16), Z_OK);
    assert_int_equal(inflate(&z, Z_FINISH), Z_STREAM_END);
    assert_int_equal(z.avail_in, 0);
    assert_int_equal(z.total_out, size);
    assert_memory_equal(plain, data, size);
    inflateEnd(&z);
}

static void round_trip(rng *r, coding_kind coding, size_t size)
{
    static uint8_t data[MAX_SIZE];
    rng_fill(r, data, size);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    sink *s = sink_open(coding == PLAIN ? out : gzip_open(out, coding == GZIP_BASE64));
    for (size_t at = 0, part; at < size; at += part) {
        part = rng_below(r, size - at + 1);
        sink_write(s, data + at, part);
    }
    FILE *under = sink_close(s);
    if (under != out)
        fclose(under);
    fclose(out);
    if (coding == PLAIN) {
        assert_int_equal(length, size);
        assert_memory_equal(text, data, size);
    } else {
        assert_unpacks_to(text, coding == GZIP ? length : decode_base64(text, length), data, size);
    }
    free(text);
}

static void test_round_trips(void **state)
{
    (void)state;
    rng r = {1};
    for (coding_kind coding = PLAIN; coding <= GZIP_BASE64; coding++) {
        round_trip(&r, coding, 0);
        // Noise does not shrink, so both the plain and the packed size cross a block's end here.
        for (size_t size = BLOCK - 50; size < BLOCK + 3; size++)
            round_trip(&r, coding, size);
        for (size_t size = (1 << 16) - 2; size < (1 << 16) + 3; size++) // the sink's buffer
            round_trip(&r, coding, size);
        for (int i = 0; i < 10; i++)
            round_trip(&r, coding, rng_below(&r, MAX_SIZE));
    }
}

static void test_json(void **state)
{
    (void)state;
    char text[256] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    json j = {.to = sink_open(out)};
    json_begin_object(&j, NULL);
    json_begin_array(&j, "none");
    json_end_array(&j);
    json_begin_array(&j, "a b");
    json_integer(&j, NULL, 0);
    json_integer(&j, NULL, UINT64_MAX);
    json_thousandths(&j, NULL, 7);
    json_real(&j, NULL, 0.5);
    json_bool(&j, NULL, true);
    json_string(&j, NULL, "\\\né");
    json_end_array(&j);
    json_end_object(&j);
    sink_close(j.to);
    fclose(out);
    assert_string_equal(
        text, "{\"none\":[],\"a b\":[0,18446744073709551615,0.007,0.5,true,\"\\\\\\u000aé\"]}");
}

static void assert_quoted(void (*write)(json *, const char *, const char *), const char *text,
                          const char *expected)
{
    char written[256] = "";
    FILE *out = fmemopen(written, sizeof written, "w");
    json j = {.to = sink_open(out)};
    write(&j, NULL, text);
    sink_close(j.to);
    fclose(out);
    assert_string_equal(written, expected);
}

static void test_an_escape_is_found_at_every_offset(void **state)
{
    static const char *const cases[][2] = {
        {"\"", "\\\""}, {"\\", "\\\\"}, {"\x1f", "\\u001f"}, {" é", " é"}};
    static const char plain[] = "!#[]0123456789abcdef";
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int at = 0; at < (int)sizeof plain; at++) {
            char text[64], expected[64];
            snprintf(text, sizeof text, "%.*s%s%s", at, plain, cases[i][0], plain + at);
            snprintf(expected, sizeof expected, "\"%.*s%s%s\"", at, plain, cases[i][1], plain + at);
            assert_quoted(json_string, text, expected);
            assert_quoted(json_untrusted_string, text, expected);
        }
    }
    assert_quoted(json_untrusted_string, "a\xff\xc2\x9b\xe2\x80",
                  "\"a\\ufffd\\u009b\\ufffd\\ufffd\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_round_trips),
        cmocka_unit_test(test_json),
        cmocka_unit_test(test_an_escape_is_found_at_every_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
