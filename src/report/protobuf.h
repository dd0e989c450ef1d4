// Builds a protocol buffer message in memory. A zeroed message is empty; free its `data`.
#ifndef CAMEO_REPORT_PROTOBUF_H
#define CAMEO_REPORT_PROTOBUF_H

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

/// Empties `part`, so that it can be used for the next.
void protobuf_message(protobuf *message, unsigned field, protobuf *part);

#endif
