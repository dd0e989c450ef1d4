// The string that holds a sample's labels: what is added is read back, and any text is safe to
// read.
#include "recording/labels.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static void fill(rng *r, char *text, size_t length, const char *alphabet)
{
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[rng_below(r, strlen(alphabet))];
    text[length] = '\0';
}

static void labels_are_read_back_whole_or_refused(void **state)
{
    rng r = {1};
    for (int round = 0; round < 2000; round++) {
        char labels[RECORDING_LABELS_SIZE] = "", key[9], value[300];
        const char *unread = labels;
        for (bool fits = true; fits;) {
            fill(&r, key, 1 + rng_below(&r, sizeof key - 1), "az_");
            fill(&r, value, rng_below(&r, sizeof value), "a=\n /\xc3");
            size_t needed = strlen(labels) + strlen(key) + strlen(value) + 3;
            fits = recording_labels_add(labels, key, value);
            assert_int_equal(fits, needed <= sizeof labels);

            recording_label label;
            assert_int_equal(recording_labels_next(&unread, &label), fits);
            if (!fits)
                continue;
            for (char *at = value; (at = strchr(at, '\n'));)
                *at = ' ';
            assert_int_equal(label.key_length, strlen(key));
            assert_int_equal(label.value_length, strlen(value));
            assert_memory_equal(label.key, key, label.key_length);
            assert_memory_equal(label.value, value, label.value_length);
            assert_string_equal(unread, "");
        }
    }
}

static void any_text_is_read_within_bounds(void **state)
{
    rng r = {2};
    for (int round = 0; round < 20000; round++) {
        size_t length = rng_below(&r, 24);
        char *text = malloc(length + 1);
        fill(&r, text, length, "ab_=\nZ\x1b");
        const char *unread = text;
        for (recording_label label; recording_labels_next(&unread, &label);) {
            assert_true(label.key >= text && label.key_length > 0);
            assert_true(label.value + label.value_length <= unread);
            assert_null(memchr(label.value, '\n', label.value_length));
        }
        assert_ptr_equal(unread, text + length);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_are_read_back_whole_or_refused),
        cmocka_unit_test(any_text_is_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
