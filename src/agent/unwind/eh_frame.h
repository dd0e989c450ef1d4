// Finds a function's entry in a native library's .eh_frame, by the index in .eh_frame_hdr. Written
// from the Linux Standard Base's description of both. The bytes are never trusted.
// Async-signal-safe; calls nothing.
#ifndef CAMEO_AGENT_UNWIND_EH_FRAME_H
#define CAMEO_AGENT_UNWIND_EH_FRAME_H

#include "util/byte_reader.h"

/// Some bytes of a library, and the address that the pointers among them count from. The two
/// differ once the bytes have been copied.
typedef struct {
    const uint8_t *data;
    size_t size;
    uintptr_t address;
} eh_section;

typedef struct {
    eh_section frames;
    const uint8_t *index; // of pairs: a function's start and its entry, from `index_base`
    size_t index_size;
    uintptr_t index_base;
} eh_frame;

/// A frame description entry, joined with the common entry that it names.
typedef struct {
    uintptr_t start, end;
    cursor common_program, program;
    uint64_t code_factor, data_factor;
    uint8_t pointer_encoding;
    uint8_t return_column;
    bool is_signal_frame;
} eh_function;

/// Reads the .eh_frame_hdr at `header`. It and .eh_frame lie in `segment`, which `table` will point
/// into. False if there is no index of the kind that every linker writes.
bool eh_frame_open(eh_frame *table, eh_section segment, uintptr_t header);

/// Cuts `frames` from the rest of its segment down to its true size. Reads the whole index.
void eh_frame_trim(eh_frame *table);

bool eh_frame_find(const eh_frame *table, uintptr_t pc, eh_function *function);

/// Reads a pointer in a DW_EH_PE encoding, from a cursor over `section`.
uintptr_t eh_frame_pointer(const eh_section *section, cursor *c, uint8_t encoding);

#endif
