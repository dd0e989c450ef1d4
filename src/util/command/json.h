// Writes JSON to a sink, placing the commas. Each `key` is NULL inside an array and at the top,
// and otherwise text that needs no escape.
#ifndef CAMEO_UTIL_COMMAND_JSON_H
#define CAMEO_UTIL_COMMAND_JSON_H

#include "util/command/sink.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    sink *to;
    bool after_value;
} json;

void json_begin_object(json *j, const char *key);
void json_end_object(json *j);
void json_begin_array(json *j, const char *key);
void json_end_array(json *j);

/// `text` is valid UTF-8.
void json_string(json *j, const char *key, const char *text);
/// `text` is any bytes. What could drive a terminal is escaped, and a stray byte becomes U+FFFD.
void json_untrusted_string(json *j, const char *key, const char *text);
void json_integer(json *j, const char *key, uint64_t value);
void json_bool(json *j, const char *key, bool value);

/// `value` is finite.
void json_real(json *j, const char *key, double value);

/// `value` / 1000, exactly.
void json_thousandths(json *j, const char *key, uint64_t value);

#endif
