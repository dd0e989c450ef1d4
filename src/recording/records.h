// What a recording can say: one struct for each kind of record, shared by the writer and the
// reader. docs/internals/recording-format.md gives their encoding. Calls nothing.
//
// - Every number here is in the file format: add to the end of an enum or struct, never reorder.
// - Zero and NULL mean "not known", so designated initialisers may leave fields out.
// - Times are nanoseconds since recording_process.start_time, on a monotonic clock.
// - Module, method and code ids are three spaces, chosen by the caller: above zero, and never used
//   twice in a file. A record may come before or after the records that name its id.
// - Text is UTF-8 from the profiled program, and is not to be trusted.
#ifndef CAMEO_RECORDING_RECORDS_H
#define CAMEO_RECORDING_RECORDS_H

#include "recording/counters.h"
#include "recording/events.h"
#include "recording/heap_records.h"
#include "util/bytes.h"

#include <stddef.h>

/// Written first. A later one replaces it.
typedef struct {
    uint32_t pid;
    uint32_t attached;   // 1 if the recording began in a running process
    uint64_t start_time; // nanoseconds since 1970, UTC
    const char *command;
    const char *runtime; // "10.0.1"
    const char *arch;    // "x64" or "arm64"
    const char *host;
    const char *agent; // cameo's version
    uint32_t cpu_count;
    uint32_t marks_signals; // 1 if SIGTERM and Ctrl+C leave an end record, so that none is a crash
} recording_process;

/// Says that an event is being recorded, even if it never yields a sample.
typedef struct {
    uint32_t event;
    uint64_t period;      // the mean value of one sample: nanoseconds or bytes; 0 if not sampled
    uint32_t approximate; // 1 if the sampling may be biased
    const char *how;      // "perf_event_open", "AllocationTick"
} recording_source;

/// Names a thread. The last name counts; a thread needs no record to be sampled.
typedef struct {
    uint32_t tid;
    const char *name;
} recording_thread;

/// A native library or executable. A frame in it has its ELF virtual address as the offset.
typedef struct {
    uint32_t code; // from the same space as recording_code.id
    const char *path;
    byte_range build_id;
    uint64_t bias;       // address in the process, less ELF virtual address
    uint64_t start, end; // of its executable part, in the process
} recording_library;

/// A native function, so that it can be named where its library is not at hand.
typedef struct {
    uint32_t code; // the library
    uint64_t start, size;
    const char *name; // mangled; empty if only the function's bounds are known
} recording_symbol;

/// A managed module.
typedef struct {
    uint32_t id;
    const char *path;     // or its bare name, if it has no file
    byte_range mvid;      // 16 bytes, as in the metadata
    byte_range pdb_id;    // 20 bytes: the CodeView entry's GUID, then its stamp. Optional
    const char *pdb_path; // from the CodeView entry. Optional
} recording_module;

typedef struct {
    uint32_t id;
    uint32_t module; // 0 for a dynamic method
    uint32_t token;
    const char *name; // Namespace.Type.Method(parameters), in the compiler's spelling
} recording_method;

typedef enum {
    RECORDING_CODE_JITTED,
    RECORDING_CODE_READY_TO_RUN,
    RECORDING_CODE_DYNAMIC,
    RECORDING_CODE_STUB,
    RECORDING_CODE_SUSPENDED, // an async method at an `await`; a frame's offset is its state + 1
} recording_code_kind;

typedef enum {
    RECORDING_TIER_UNKNOWN,
    RECORDING_TIER_MIN_OPTS,
    RECORDING_TIER_OPTIMIZED, // with tiering off
    RECORDING_TIER_0,
    RECORDING_TIER_1,
    RECORDING_TIER_OSR,
    RECORDING_TIER_0_INSTRUMENTED,
    RECORDING_TIER_1_INSTRUMENTED,
    RECORDING_TIER_READY_TO_RUN,
} recording_tier;

/// "tier 0", "OSR" and so on; "unknown" for a tier that this version does not know.
const char *recording_tier_name(uint32_t tier);

/// One body of code made by the runtime. New code at an old address takes a new id.
typedef struct {
    uint32_t id;
    uint32_t kind; // recording_code_kind
    uint32_t method;
    uint32_t tier; // recording_tier
    uint64_t start, size;
    const char *name; // for code with no method: "[call stub]"
} recording_code;

/// Code ids that need no record.
#define RECORDING_CODE_UNKNOWN UINT32_C(0)
#define RECORDING_CODE_TRUNCATED UINT32_MAX   // stands for the frames cut from the root's end
#define RECORDING_CODE_ASYNC (UINT32_MAX - 1) // its offset is a recording_async_mark

/// One recorded stack holds both the thread's own and the logical one. From the root:
///
///   the frames that resumed an async method, a mark of how its chain of awaiters ends, those
///   awaiters from the outermost, RECORDING_ASYNC_RESUMED, the method and what it has called
///
/// An `await` sample has only the first mark and the awaiters.
typedef enum {
    RECORDING_ASYNC_RESUMED,
    RECORDING_ASYNC_NOT_AWAITED, // nothing awaits the outermost method
    RECORDING_ASYNC_BLOCKED_ON,  // a thread waits for it, as for an async Main
    RECORDING_ASYNC_UNKNOWN,     // the chain could not be followed further
    RECORDING_ASYNC_TOO_DEEP,
} recording_async_mark;

typedef struct {
    uint32_t code;
    /// From the start of the code to a byte of the instruction in progress: the program counter of
    /// an interrupted frame, or the return address less one.
    uint32_t offset;
} recording_frame;

/// New links of a chain of calls. `frames[i]` makes the stack `first + i`, whose caller is the
/// stack before it, or `parent` for the first. Stack 0 is empty.
typedef struct {
    uint32_t first, parent;
    const recording_frame *frames; // towards the leaf
    size_t frame_count;
} recording_stack;

#define RECORDING_NO_IL_OFFSET UINT32_MAX // a prolog, an epilog, or code of no statement

/// An inlined call. They are numbered from 1; 0 is the code's own method.
typedef struct {
    uint32_t method;
    uint32_t parent;    // the number of its caller, which is lower than its own
    uint32_t il_offset; // of the call in the caller, or RECORDING_NO_IL_OFFSET if not known
} recording_inlinee;

/// Holds from `offset` up to that of the next position.
typedef struct {
    uint32_t offset;
    uint32_t inlinee;
    uint32_t il_offset;
} recording_position;

/// Where a body of code came from. A plain IL map has no inlinees, and never replaces one that has.
typedef struct {
    uint32_t code;
    const recording_inlinee *inlinees;
    size_t inlinee_count;
    const recording_position *positions; // by rising offset
    size_t position_count;
} recording_il_map;

/// Text that samples and spans refer to: a type's name, labels, a collection's reason.
typedef struct {
    uint32_t id;
    const char *text;
} recording_string;

typedef enum {
    RECORDING_STATE_NONE,
    RECORDING_STATE_RUNNING,
    RECORDING_STATE_WAITING,
    RECORDING_STATE_CONTINUED, // a further part of a wait that has been counted
    RECORDING_STATE_RUNNABLE,  // had no core; the stack and labels are of what it ran next
} recording_state;

///   event      value                 count       leaf
///   cpu        nanoseconds           ticks
///   wall       nanoseconds           ticks                      and `state`
///   alloc      bytes, scaled         objects     the type
///   live       bytes, scaled         objects     the type       `time` is its snapshot's
///   nativemem  bytes, scaled         blocks      the function   the same
///   lock       nanoseconds waited    waits       kind of wait   and `holder`
///   exception  exceptions, scaled    the same    the type
///   await      nanoseconds           polls       [await], or [queued] if it lacks only a thread;
///                                                `state` is RUNNING if a thread runs what it
///                                                awaits
typedef struct {
    uint32_t event;
    uint64_t time; // for a wait, its end
    uint32_t tid;
    uint32_t stack;
    uint64_t value;
    uint64_t count;  // 0 reads as 1
    uint32_t leaf;   // a string that reports show as the last frame
    uint32_t state;  // recording_state
    uint32_t holder; // a tid
    uint32_t labels; // a string, as in labels.h
    uint32_t weight; // how many waits at once `value` is the sum of; 0 reads as 1
} recording_sample;

/// Follows an event's samples of one time, and says that they are complete.
typedef struct {
    uint64_t time;
    uint64_t heap_size;
    uint32_t event; // 0 reads as `live`
} recording_snapshot;

typedef enum {
    RECORDING_SPAN_GC = 1, // one collection, from start to end
    RECORDING_SPAN_PAUSE,  // the runtime held all managed threads
    RECORDING_SPAN_JIT,
} recording_span_kind;

typedef struct {
    uint32_t kind;
    uint64_t start, duration;
    uint32_t tid;
    uint32_t text; // a string: why it collected or paused; the name of a method with no record
    uint32_t generation;
    uint32_t background; // 1 for a background collection
    uint64_t heap_before, heap_after;
    uint32_t method, tier, code_size;
} recording_span;

/// Why a request's duration is only a lower bound.
enum {
    RECORDING_REQUEST_BEGAN_EARLIER = 1, // than the recording, whose start is given as its own
    RECORDING_REQUEST_UNFINISHED = 2,    // at the end of the recording, or of this segment
};

/// An ASP.NET Core request.
typedef struct {
    uint64_t id; // the `request` label of its samples, in decimal
    uint64_t start, duration;
    uint32_t route;      // a string, as the `route` label
    uint32_t status;     // of HTTP; 0 if no response was begun
    uint32_t failed;     // 1 for a status from 500, an unhandled exception or a gRPC error
    uint32_t count;      // of the requests that it stands for; 0 reads as 1
    uint32_t tid;        // that it ended on
    byte_range trace_id; // 16 bytes, or none
    uint32_t partial;    // 0, or the bits above
    uint64_t carried;    // of the duration, what passed in earlier segments; `start` is then 0
} recording_request;

/// One figure of the process. Those that were taken together have one time.
typedef struct {
    uint64_t time;
    uint32_t kind; // recording_counter_kind
    uint64_t value;
} recording_counter;

/// Samples lost or cut since the last record with this event and reason: reports add them up.
typedef struct {
    uint32_t event;
    uint64_t count;
    const char *reason; // completes "12 cpu samples: ", as in "stack cut at 2048 frames"
} recording_loss;

/// A sentence that whoever reads the profile should see: a fallback that was used, or data that is
/// missing.
typedef struct {
    uint32_t event;
    const char *text;
} recording_note;

/// Written before each flush, so that a cut recording knows its length.
typedef struct {
    uint64_t time;
    uint64_t cpu_time; // that the OS has charged to the process since the recording began
} recording_progress;

/// The recording was closed, not cut.
typedef struct {
    uint32_t error; // the errno that stopped the writer early, or 0
} recording_end;

/// In a segment of a long recording: an id of the segment before that may be used in this one too.
typedef struct {
    uint32_t type; // RECORDING_CODE (a library too), RECORDING_STRING or RECORDING_STACK
    uint32_t id;
    uint32_t new_id; // for a stack, since each segment counts them from 1
} recording_carry;

/// A source file, as the compiler saw it.
typedef struct {
    uint32_t id;
    const char *path;
    byte_range checksum; // from a PDB; its size tells the algorithm
    uint64_t built;      // with no checksum: when its library was written, in seconds since 1970
} recording_document;

typedef struct {
    uint32_t offset;   // an IL offset as in the IL maps, or a frame's offset in a library
    uint32_t document; // 0, as is `line`, for code that has no line
    uint32_t line;
} recording_line;

/// The source lines of sampled places, in a method or else in a library.
typedef struct {
    uint32_t method, library;
    const recording_line *lines;
    size_t line_count;
} recording_lines;

typedef enum {
    RECORDING_PROCESS = 1,
    RECORDING_SOURCE,
    RECORDING_THREAD,
    RECORDING_LIBRARY,
    RECORDING_SYMBOL,
    RECORDING_MODULE,
    RECORDING_METHOD,
    RECORDING_CODE,
    RECORDING_STACK,
    RECORDING_IL_MAP,
    RECORDING_STRING,
    RECORDING_SAMPLE,
    RECORDING_SNAPSHOT,
    RECORDING_SPAN,
    RECORDING_LOSS,
    RECORDING_NOTE,
    RECORDING_PROGRESS,
    RECORDING_END,
    RECORDING_CARRY,
    RECORDING_DOCUMENT,
    RECORDING_LINES,
    RECORDING_REQUEST,
    RECORDING_COUNTER,
    RECORDING_HEAP_TYPE,
    RECORDING_HEAP_FIELD,
    RECORDING_HEAP_OBJECTS,
    RECORDING_HEAP_RANGE,
    RECORDING_HEAP_ROOT,
    RECORDING_TYPE_COUNT
} recording_type;

#endif
