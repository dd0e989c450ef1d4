// Writes a recording. Calls libc only, and takes no lock: use a writer on one thread at a time,
// and never in a signal handler.
//
// Records collect in a buffer that goes out as one chunk when it fills or is flushed. No call fails
// on its own: after the first failed write the writer drops everything, leaves the file readable,
// and gives the cause from recording_writer_flush. Arguments are copied before a call returns.
#ifndef CAMEO_RECORDING_WRITER_H
#define CAMEO_RECORDING_WRITER_H

#include "recording/records.h"

#include <stdbool.h>

typedef struct recording_writer recording_writer;

/// Starts a recording in the empty file `fd`, which the caller closes after the writer. Takes all
/// its memory now: 7 MB, touched as it is used. Returns NULL, with errno, if that or the first
/// write fails.
recording_writer *recording_writer_open(int fd);

/// Takes all of `data`, and returns 0 or an errno.
typedef int recording_sink(const uint8_t *data, size_t size);

/// The same, for a recording that goes to `sink` and not to a file.
recording_writer *recording_writer_open_sink(recording_sink *sink);

/// The same, to add symbols to the finished recording in `fd`. Closing it marks no end.
recording_writer *recording_writer_append(int fd);

/// Calls `call` before and after each write to the file, which may block, so that the caller can
/// release a lock meanwhile. NULL ends that.
void recording_writer_around_writes(recording_writer *writer, void (*call)(bool is_writing));

/// Hands the buffered records to the OS. Returns the errno of the write that stopped the
/// recording (ENOSPC for a full disk), or 0.
int recording_writer_flush(recording_writer *writer);

/// The size of the file so far.
uint64_t recording_writer_size(const recording_writer *writer);

/// Marks a clean end, flushes, and frees the writer. Returns what the flush does.
int recording_writer_close(recording_writer *writer);

/// Marks a clean end, and only then starts the next segment in the empty file `fd`. Of the ids
/// given out so far, only the strings that the writer remembers, and those that the caller now
/// carries, are valid there. Returns what a flush does.
int recording_writer_next_segment(recording_writer *writer, int fd);

/// Keeps a code or string id of the segment before valid in this one, with all that it refers to.
void recording_carry_id(recording_writer *writer, recording_type type, uint32_t id);

/// This segment's id for a stack of the segment before.
uint32_t recording_carry_stack(recording_writer *writer, uint32_t stack);

/// The id of the stack `frames`, given leaf first; writes the part not yet written. The id stays
/// valid for the whole file. At most 65,536 frames are kept, from the leaf. 0, which is no stack,
/// if there is no memory.
uint32_t recording_intern_stack(recording_writer *writer, const recording_frame *frames,
                                size_t count);

/// The id of `text`, written if it is new. The id stays valid for the whole file.
uint32_t recording_intern_string(recording_writer *writer, const char *text);

/// Writes a struct of the given type. Text is cut at 32 KB, between characters. An IL map over 1 MB
/// is left out, and counted as a loss.
void recording_write_any(recording_writer *writer, recording_type type, const void *record);

/// The same, for a pointer to one of these structs.
// clang-format off
#define recording_write(writer, ...) \
    recording_write_any(writer, _Generic(*(__VA_ARGS__), \
        recording_process: RECORDING_PROCESS, recording_source: RECORDING_SOURCE, \
        recording_thread: RECORDING_THREAD, recording_library: RECORDING_LIBRARY, \
        recording_symbol: RECORDING_SYMBOL, recording_module: RECORDING_MODULE, \
        recording_method: RECORDING_METHOD, recording_code: RECORDING_CODE, \
        recording_il_map: RECORDING_IL_MAP, recording_sample: RECORDING_SAMPLE, \
        recording_snapshot: RECORDING_SNAPSHOT, recording_span: RECORDING_SPAN, \
        recording_loss: RECORDING_LOSS, recording_note: RECORDING_NOTE, \
        recording_progress: RECORDING_PROGRESS, recording_request: RECORDING_REQUEST, \
        recording_counter: RECORDING_COUNTER, recording_heap_type: RECORDING_HEAP_TYPE, \
        recording_heap_field: RECORDING_HEAP_FIELD, recording_heap_range: RECORDING_HEAP_RANGE, \
        recording_heap_objects: RECORDING_HEAP_OBJECTS, \
        recording_heap_root: RECORDING_HEAP_ROOT), __VA_ARGS__)
// clang-format on

#endif
