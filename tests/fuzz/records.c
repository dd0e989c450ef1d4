// records.h, and libFuzzer's mutator for it.
#include "records.h"

#include "recording/layout.h"
#include "util/byte_reader.h"

enum {
    MAX_BODY = 4096
};

typedef struct {
    size_t start, body, end;
    uint64_t type;
} record;

// What is left after the last whole record counts as one more, of type 0.
static record next_record(fuzz_input in, size_t start)
{
    cursor c = {in.data, start, in.size, false};
    uint64_t type = cursor_uleb(&c);
    uint64_t size = cursor_uleb(&c);
    size_t body = c.at;
    return cursor_skip(&c, size) ? (record){start, body, c.at, type}
                                 : (record){start, start, in.size, 0};
}

static size_t put_chunk(uint8_t *out, fuzz_input payload)
{
    memcpy(out, LAYOUT_CHUNK_MARK, LAYOUT_CHUNK_MARK_SIZE);
    layout_put32(out + 4, (uint32_t)payload.size);
    layout_put32(out + 8, layout_checksum(payload.data, payload.size));
    layout_put32(out + 12, layout_checksum(out, 12));
    memcpy(out + LAYOUT_CHUNK_HEADER_SIZE, payload.data, payload.size);
    return LAYOUT_CHUNK_HEADER_SIZE + payload.size;
}

byte_range records_take_recording(fuzz_input *in)
{
    uint8_t *file = malloc(LAYOUT_HEADER_SIZE + (in->size + 1) * LAYOUT_CHUNK_HEADER_SIZE);
    CHECK(file);
    memcpy(file, LAYOUT_MAGIC, LAYOUT_MAGIC_SIZE);
    layout_put32(file + LAYOUT_MAGIC_SIZE, LAYOUT_VERSION);
    size_t size = LAYOUT_HEADER_SIZE;
    for (record r = {0}; in->size && r.type != RECORDING_END;) {
        r = next_record(*in, r.end);
        if (r.type == RECORDING_PROGRESS || r.type == RECORDING_END || r.end == in->size) {
            size += put_chunk(file + size, fuzz_take(in, r.end));
            r.end = 0;
        }
    }
    byte_range exact = {fuzz_copy((fuzz_input){file, size}), size};
    free(file);
    return exact;
}

static size_t put_number(uint8_t *out, uint64_t value)
{
    size_t size = 0;
    for (; value > 0x7f; value >>= 7)
        out[size++] = (uint8_t)value | 0x80;
    out[size] = (uint8_t)value;
    return size + 1;
}

// Puts `part` in place of the bytes from `start` to `end`, if it fits. Returns the new size.
static size_t splice(uint8_t *data, size_t size, size_t room, size_t start, size_t end,
                     fuzz_input part)
{
    if (size - (end - start) + part.size > room)
        return size;
    memmove(data + start + part.size, data + end, size - end);
    memcpy(data + start, part.data, part.size);
    return size - (end - start) + part.size;
}

static uint64_t mutate_number(uint64_t value, unsigned *seed)
{
    switch (rand_r(seed) % 5) {
    case 0:
        return (uint64_t)rand_r(seed) % 24;
    case 1:
        return value + (uint64_t)rand_r(seed) % 5 - 2;
    case 2:
        return UINT64_MAX >> rand_r(seed) % 64;
    case 3:
        return (rand_r(seed) % 2 ? UINT64_MAX : UINT32_MAX) - (uint64_t)rand_r(seed) % 3;
    default:
        LLVMFuzzerMutate((uint8_t *)&value, sizeof value, sizeof value);
        return value;
    }
}

// Changes one number or text, and keeps the rest of the body in step. A list counts as its numbers.
static size_t mutate_field(uint8_t *body, size_t size, const layout_field *field, unsigned *seed)
{
    cursor c = {body, 0, size, false};
    for (;; field += field->kind != FIELD_END && field->kind != FIELD_LIST) {
        size_t start = c.at;
        uint64_t value = cursor_uleb(&c);
        size_t text = c.at;
        bool is_text = field->kind == FIELD_TEXT || field->kind == FIELD_BYTES;
        if (is_text)
            cursor_skip(&c, value);
        if (!c.failed && rand_r(seed) % 4)
            continue;
        uint8_t bytes[MAX_BODY], number[LAYOUT_MAX_VARINT];
        size_t length = is_text ? c.at - text : 0;
        memcpy(bytes, body + text, length);
        if (is_text)
            length =
                LLVMFuzzerMutate(bytes, length, length < MAX_BODY / 2 ? 2 * length + 8 : length);
        value = is_text ? length : mutate_number(value, seed);
        size = splice(body, size, MAX_BODY, text, c.at, (fuzz_input){bytes, length});
        return splice(body, size, MAX_BODY, start, text,
                      (fuzz_input){number, put_number(number, value)});
    }
}

static record choose_record(fuzz_input in, unsigned *seed)
{
    record r = next_record(in, RECORDS_SETTINGS_SIZE), chosen = r;
    for (int seen = 2; r.end < in.size; seen++) {
        r = next_record(in, r.end);
        if (rand_r(seed) % seen == 0)
            chosen = r;
    }
    return chosen;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    int way = rand_r(&seed) % 16;
    if (size <= RECORDS_SETTINGS_SIZE || way == 0)
        return LLVMFuzzerMutate(data, size, room);
    if (way <= 2) {
        data[rand_r(&seed) % RECORDS_SETTINGS_SIZE] = (uint8_t)rand_r(&seed);
        return size;
    }
    record r = choose_record((fuzz_input){data, size}, &seed);
    size_t length = r.end - r.body;
    if (way <= 4 || length > MAX_BODY)
        return splice(data, size, room, r.start, r.end, (fuzz_input){data, 0});

    uint8_t body[MAX_BODY], whole[MAX_BODY + 2 * LAYOUT_MAX_VARINT];
    memcpy(body, data + r.body, length);
    if (way == 5 || !r.type || r.type >= RECORDING_TYPE_COUNT)
        r.type = 1 + (uint64_t)rand_r(&seed) % (RECORDING_TYPE_COUNT - 1);
    length = mutate_field(body, length, layout_fields[r.type], &seed);
    size_t head = put_number(whole, r.type);
    head += put_number(whole + head, length);
    memcpy(whole + head, body, length);
    if (way <= 8) // as well as the original, and anywhere
        r.start = r.end = choose_record((fuzz_input){data, size}, &seed).end;
    return splice(data, size, room, r.start, r.end, (fuzz_input){whole, head + length});
}
