// Builds a protocol buffer message in memory, and reads one back. A zeroed message is empty; free
// its `data`.
#ifndef CAMEO_UTIL_COMMAND_PROTOBUF_H
#define CAMEO_UTIL_COMMAND_PROTOBUF_H

#include "util/bytes.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *data;
    size_t size, capacity;
} protobuf;

/// One element of a packed list, which is then added to its message as if it were one.
void protobuf_varint(protobuf *list, uint64_t value);

/// Leaves out zero, which is what readers assume.
void protobuf_integer(protobuf *message, unsigned field, uint64_t value);

void protobuf_string(protobuf *message, unsigned field, const char *text);

/// Adds fields that are already encoded.
void protobuf_append(protobuf *message, const void *data, size_t size);

/// Empties `part`, so that it can be used for the next.
void protobuf_message(protobuf *message, unsigned field, protobuf *part);

typedef struct {
    uint64_t number;
    uint64_t value;   // of an integer; otherwise 0
    byte_range bytes; // of a string, a list or a message; otherwise empty
} protobuf_field;

// These take from the front of a message or a packed list. They return false at its end, and at
// anything that the calls above do not write.
bool protobuf_take_varint(byte_range *list, uint64_t *value);
bool protobuf_take_field(byte_range *message, protobuf_field *field);

/// The first field with this number, or an empty one.
protobuf_field protobuf_find(byte_range message, unsigned number);

#endif
