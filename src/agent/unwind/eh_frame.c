// Finds entries in .eh_frame. Calls nothing.
#include "agent/unwind/eh_frame.h"

#include <string.h>

enum {
    EH_PE_ABSOLUTE = 0x00,
    EH_PE_ULEB = 0x01,
    EH_PE_U16 = 0x02,
    EH_PE_U32 = 0x03,
    EH_PE_U64 = 0x04,
    EH_PE_SLEB = 0x09,
    EH_PE_S16 = 0x0a,
    EH_PE_S32 = 0x0b,
    EH_PE_S64 = 0x0c,
    EH_PE_FORMAT = 0x0f,
    EH_PE_FROM_PC = 0x10,
    EH_PE_FROM_DATA = 0x30,
    EH_PE_BASE = 0x70,
};

enum {
    PAIR_SIZE = 8
};

static uint64_t read_number(cursor *c, uint8_t encoding)
{
    switch (encoding & EH_PE_FORMAT) {
    case EH_PE_ABSOLUTE:
    case EH_PE_U64:
    case EH_PE_S64:
        return cursor_unsigned(c, 8);
    case EH_PE_ULEB:
        return cursor_uleb(c);
    case EH_PE_U16:
        return cursor_unsigned(c, 2);
    case EH_PE_U32:
        return cursor_unsigned(c, 4);
    case EH_PE_SLEB:
        return cursor_sleb(c);
    case EH_PE_S16:
        return cursor_signed(c, 2);
    case EH_PE_S32:
        return cursor_signed(c, 4);
    default:
        c->failed = true;
        return 0;
    }
}

uintptr_t eh_frame_pointer(const eh_section *section, cursor *c, uint8_t encoding)
{
    uintptr_t here = section->address + c->at;
    uintptr_t value = read_number(c, encoding);
    if ((encoding & EH_PE_BASE) == EH_PE_FROM_PC)
        return here + value;
    if ((encoding & EH_PE_BASE) != 0)
        c->failed = true;
    return value;
}

// Column 0 is the function's start, and 1 its entry.
static uintptr_t index_at(const eh_frame *table, size_t pair, size_t column)
{
    int32_t offset = 0;
    memcpy(&offset, table->index + pair * PAIR_SIZE + column * sizeof offset, sizeof offset);
    return table->index_base + (uintptr_t)(intptr_t)offset;
}

// A cursor over the contents of the entry at `offset`.
static cursor open_entry(const eh_section *frames, size_t offset)
{
    cursor c = {frames->data, offset, frames->size, false};
    uint64_t length = cursor_u32(&c);
    if (length == UINT32_MAX)
        length = cursor_unsigned(&c, 8);
    size_t start = c.at;
    cursor_skip(&c, length);
    return (cursor){frames->data, start, c.at, c.failed};
}

bool eh_frame_open(eh_frame *table, eh_section segment, uintptr_t header)
{
    cursor c = {segment.data, header - segment.address, segment.size, false};
    uint8_t version = cursor_u8(&c);
    uint8_t frames_encoding = cursor_u8(&c);
    uint8_t count_encoding = cursor_u8(&c);
    uint8_t index_encoding = cursor_u8(&c);
    size_t frames = eh_frame_pointer(&segment, &c, frames_encoding) - segment.address;
    uint64_t count = read_number(&c, count_encoding);
    size_t index = c.at;
    if (version != 1 || index_encoding != (EH_PE_FROM_DATA | EH_PE_S32) || count > UINT32_MAX ||
        !cursor_skip(&c, count * PAIR_SIZE) || frames >= segment.size)
        return false;

    // Nothing gives the size of .eh_frame; this bound stands until eh_frame_trim finds it.
    *table = (eh_frame){
        .frames = {segment.data + frames, segment.size - frames, segment.address + frames},
        .index = segment.data + index,
        .index_size = count * PAIR_SIZE,
        .index_base = header,
    };
    return true;
}

void eh_frame_trim(eh_frame *table)
{
    size_t last = 0;
    for (size_t i = 0; i < table->index_size / PAIR_SIZE; i++) {
        size_t offset = index_at(table, i, 1) - table->frames.address;
        if (offset > last)
            last = offset;
    }
    cursor entry = open_entry(&table->frames, last);
    table->frames.size = entry.failed ? 0 : entry.end;
}

static void read_augmentation(cursor *c, cursor letters, eh_function *function)
{
    uint64_t size = cursor_uleb(c);
    cursor data = *c;
    cursor_skip(c, size);
    for (uint8_t letter = cursor_u8(&letters); letter != 0; letter = cursor_u8(&letters)) {
        if (letter == 'R')
            function->pointer_encoding = cursor_u8(&data);
        else if (letter == 'P')
            read_number(&data, cursor_u8(&data));
        else if (letter == 'L')
            cursor_u8(&data);
        else if (letter == 'S')
            function->is_signal_frame = true;
    }
    c->failed |= data.failed;
}

// Sets `augmented` if each function's entry has data to skip before its program.
static bool read_common_entry(const eh_section *frames, size_t offset, eh_function *function,
                              bool *augmented)
{
    cursor c = open_entry(frames, offset);
    uint32_t id = cursor_u32(&c);
    uint8_t version = cursor_u8(&c);
    cursor letters = c;
    while (cursor_u8(&c) != 0)
        continue;
    function->code_factor = cursor_uleb(&c);
    function->data_factor = cursor_sleb(&c);
    uint64_t return_column = version == 1 ? cursor_u8(&c) : cursor_uleb(&c);
    function->return_column = (uint8_t)return_column;

    uint8_t first_letter = cursor_u8(&letters);
    *augmented = first_letter == 'z';
    if (*augmented)
        read_augmentation(&c, letters, function);
    function->common_program = c;
    return !c.failed && id == 0 && (version == 1 || version == 3) && return_column <= UINT8_MAX &&
           (first_letter == 0 || *augmented);
}

static bool read_function(const eh_section *frames, size_t offset, eh_function *function)
{
    *function = (eh_function){0};
    cursor c = open_entry(frames, offset);
    size_t here = c.at;
    uint32_t back = cursor_u32(&c);
    bool augmented = false;
    if (back == 0 || back > here || !read_common_entry(frames, here - back, function, &augmented))
        return false;
    function->start = eh_frame_pointer(frames, &c, function->pointer_encoding);
    function->end = function->start + read_number(&c, function->pointer_encoding);
    if (augmented)
        cursor_skip(&c, cursor_uleb(&c));
    function->program = c;
    return !c.failed;
}

bool eh_frame_find(const eh_frame *table, uintptr_t pc, eh_function *function)
{
    size_t low = 0;
    size_t high = table->index_size / PAIR_SIZE;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index_at(table, middle, 0) <= pc)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 &&
           read_function(&table->frames, index_at(table, low - 1, 1) - table->frames.address,
                         function) &&
           pc >= function->start && pc < function->end;
}
