// How `cameo trace` gets events from the agent: a ring in memory that the two share. The writer
// makes no system call and never waits for the reader; when the ring is full it counts what it
// drops. What it wrote outlives a crash of its process. Calls libc only.
#ifndef CAMEO_IPC_TRACE_RING_H
#define CAMEO_IPC_TRACE_RING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Settings that the command gives the agent: a bit for each trace_kind, in decimal; and patterns
/// for names, a line each.
#define TRACE_KINDS_SETTING "CAMEO_TRACE_KINDS"
#define TRACE_INCLUDE_SETTING "CAMEO_TRACE_INCLUDE"
#define TRACE_EXCLUDE_SETTING "CAMEO_TRACE_EXCLUDE"

enum {
    TRACE_RING_SIZE = 8 << 20,
    TRACE_MAX_TEXT = 64 << 10, ///< A longer name or message is cut, and ends in "...".
};

typedef enum {
    TRACE_ASSEMBLY,
    TRACE_MODULE,
    TRACE_CLASS,
    TRACE_JIT,
    TRACE_THREAD,
    TRACE_GC,
    TRACE_EXCEPTION,
    TRACE_KIND_COUNT,
} trace_kind;

typedef enum {
    TRACE_LOAD,
    TRACE_PRESENT, // loaded before the attach
    TRACE_UNLOAD,
    TRACE_COMPILE,
    TRACE_START,
    TRACE_RENAME,
    TRACE_END,
    TRACE_COLLECT,
    TRACE_THROW,
    TRACE_ACTION_COUNT,
} trace_action;

enum {
    TRACE_GC_INDUCED = 1,
    TRACE_GC_BACKGROUND = 2
};

/// An event's fixed part, as it lies in the ring. Its three texts follow it.
typedef struct {
    uint64_t time_ns;        ///< Since the agent started.
    uint64_t duration_ns;    ///< 0 if it has none, or began before the attach.
    uint64_t heap_bytes;     ///< After a GC.
    uint64_t dropped_so_far; ///< Set by the ring.
    uint32_t thread;
    int32_t failure;        ///< The HRESULT of a load or a compilation that failed, or 0.
    uint32_t text_sizes[3]; ///< Set by the ring.
    uint8_t kind, action, generation, gc_flags;
} trace_facts;

typedef struct {
    trace_facts facts;
    const char *name;
    const char *message, *method; ///< An exception's, and where it was thrown. NULL reads as "".
} trace_event;

typedef struct trace_shared trace_shared;

/// One side's view. Each side keeps its own position, and trusts nothing that the other can write.
typedef struct {
    trace_shared *shared;
    uint64_t position;
    uint64_t dropped; ///< The writer's count.
} trace_ring;

/// The size of the memory to share, which starts as zeroes.
size_t trace_ring_memory_size(void);

/// Makes that memory as a file that cannot change size. Returns its descriptor, or -1 with errno.
int trace_ring_create(void);

/// Maps such a file, which may then be closed. Returns false with errno set.
bool trace_ring_map(trace_ring *ring, int fd);
void trace_ring_unmap(trace_ring *ring);

/// Appends an event, or counts it as dropped. For one thread at a time.
void trace_ring_write(trace_ring *ring, const trace_event *event);

/// A buffer for the texts of one event.
typedef struct {
    char texts[3][TRACE_MAX_TEXT + 1];
} trace_texts;

typedef enum {
    TRACE_RING_EVENT,
    TRACE_RING_EMPTY,
    TRACE_RING_DAMAGED
} trace_ring_result;

/// Takes the next event, whose kind and action are in range and whose texts lie in `buffer`.
trace_ring_result trace_ring_read(trace_ring *ring, trace_event *event, trace_texts *buffer);

/// How many events the writer has dropped in all.
uint64_t trace_ring_dropped(const trace_ring *ring);

/// Either side closes the ring when it has finished.
void trace_ring_close(trace_ring *ring);
bool trace_ring_is_closed(const trace_ring *ring);

#endif
