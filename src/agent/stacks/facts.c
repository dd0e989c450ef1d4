// Formats labels.
#include "agent/stacks/facts.h"

#include "util/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXT = 300 // so that a route and a type leave room for the rest
};

static void add_part(facts *f, const char *key, const char *text, size_t length)
{
    char value[MAX_TEXT + 1];
    length = length <= MAX_TEXT ? length : utf8_whole_length(text, MAX_TEXT);
    (void)snprintf(value, sizeof value, "%.*s", (int)length, text);
    recording_labels_add(f->labels, key, value);
}

static void add_decimal(facts *f, const char *key, uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    recording_labels_add(f->labels, key, digits);
}

void facts_add_text(facts *f, const char *key, const char *text)
{
    if (text && *text)
        add_part(f, key, text, strlen(text));
}

void facts_add_number(facts *f, const char *key, uint64_t number)
{
    if (number)
        add_decimal(f, key, number);
}

void facts_add_route(facts *f, const char *labels)
{
    for (recording_label label; recording_labels_next(&labels, &label);) {
        if (label.key_length == strlen(RECORDING_LABEL_ROUTE) &&
            memcmp(label.key, RECORDING_LABEL_ROUTE, label.key_length) == 0)
            add_part(f, RECORDING_LABEL_ROUTE, label.value, label.value_length);
    }
}

void facts_write(recording_writer *writer, const facts *f, recording_sample sample)
{
    sample.labels = *f->labels ? recording_intern_string(writer, f->labels) : 0;
    sample.value = 1;
    recording_write(writer, &sample);
}

void facts_write_number(recording_writer *writer, const char *key, uint64_t number)
{
    facts f = {0};
    add_decimal(&f, key, number);
    facts_write(writer, &f, (recording_sample){.event = RECORDING_EVENT_LOCK});
}
