// Encodes and decodes the two wire types that pprof and Pyroscope use: varints and byte strings.
#include "util/command/protobuf.h"

#include "util/byte_reader.h"
#include "util/command/memory.h"

#include <string.h>

enum {
    WIRE_VARINT = 0,
    WIRE_LENGTH = 2,
    MAX_VARINT_SIZE = 10,
};

static void reserve(protobuf *message, size_t size)
{
    if (message->capacity - message->size >= size)
        return;
    message->capacity = 2 * (message->size + size);
    message->data = memory_resize(message->data, message->capacity, 1);
}

void protobuf_varint(protobuf *list, uint64_t value)
{
    reserve(list, MAX_VARINT_SIZE);
    for (; value >= 0x80; value >>= 7)
        list->data[list->size++] = (uint8_t)(value | 0x80);
    list->data[list->size++] = (uint8_t)value;
}

void protobuf_integer(protobuf *message, unsigned field, uint64_t value)
{
    if (value == 0)
        return;
    protobuf_varint(message, field << 3 | WIRE_VARINT);
    protobuf_varint(message, value);
}

void protobuf_append(protobuf *message, const void *data, size_t size)
{
    reserve(message, size);
    if (size > 0)
        memcpy(message->data + message->size, data, size);
    message->size += size;
}

static void add_bytes(protobuf *message, unsigned field, const void *data, size_t size)
{
    protobuf_varint(message, field << 3 | WIRE_LENGTH);
    protobuf_varint(message, size);
    protobuf_append(message, data, size);
}

void protobuf_string(protobuf *message, unsigned field, const char *text)
{
    add_bytes(message, field, text, strlen(text));
}

void protobuf_message(protobuf *message, unsigned field, protobuf *part)
{
    add_bytes(message, field, part->data, part->size);
    part->size = 0;
}

bool protobuf_take_varint(byte_range *list, uint64_t *value)
{
    cursor c = cursor_over(list->data, list->size);
    *value = cursor_uleb(&c);
    *list = bytes_from(*list, c.at);
    return !c.failed;
}

bool protobuf_take_field(byte_range *message, protobuf_field *field)
{
    uint64_t key, value;
    if (!protobuf_take_varint(message, &key) || !protobuf_take_varint(message, &value))
        return false;
    if ((key & 7) == WIRE_VARINT) {
        *field = (protobuf_field){.number = key >> 3, .value = value};
        return true;
    }
    if ((key & 7) != WIRE_LENGTH || value > message->size)
        return false;
    *field = (protobuf_field){.number = key >> 3, .bytes = {message->data, value}};
    *message = bytes_from(*message, value);
    return true;
}

protobuf_field protobuf_find(byte_range message, unsigned number)
{
    for (protobuf_field field; protobuf_take_field(&message, &field);)
        if (field.number == number)
            return field;
    return (protobuf_field){0};
}
