// A recording, read into memory and given names: what every output format draws from.
//
// Everything is an array, and refers to the rest by index. All text is valid UTF-8 with no control
// characters (they read as \x1b), is never NULL, and lives as long as the profile. It may still
// hold quotes, markup and semicolons: each format escapes its own.
#ifndef CAMEO_REPORT_MODEL_PROFILE_H
#define CAMEO_REPORT_MODEL_PROFILE_H

#include "recording/labels.h"
#include "recording/records.h"
#include "report/model/heap.h"
#include "report/model/request.h"

#include <stdbool.h>

#define PROFILE_NONE UINT32_MAX
#define PROFILE_NO_REQUEST "[no request]" // in place of a route

typedef enum {
    PROFILE_MANAGED,
    PROFILE_NATIVE,
    PROFILE_RUNTIME, // the runtime's own libraries, and its stubs
    PROFILE_LEAF,    // a leaf that is not code: a type, a kind of wait, [waiting]
    PROFILE_UNKNOWN, // [unknown], [truncated], [unknown awaiter] and [more awaiters]
} profile_kind;

/// A native library or a managed module.
typedef struct {
    const char *path;
    const char *name;     // the last part of the path
    const char *build_id; // hexadecimal; a managed module's MVID
    uint64_t start, end;  // 0 for a managed module
    bool managed;
} profile_mapping;

/// What a row of a table stands for. No two functions have the same name.
typedef struct {
    const char *name;
    const char *raw_name; // as the compiler spelled it
    const char *file;     // of its source, or ""
    uint32_t mapping;     // or PROFILE_NONE
    profile_kind kind;
} profile_function;

/// A source file, as it was compiled. Two builds of one path are two documents.
typedef struct {
    const char *path;
    uint8_t checksum[64];
    size_t checksum_size; // 0 if there is none
    uint64_t built;       // as in recording_document
    byte_range embedded;  // as pdb_embedded_source gives it, or empty
    bool is_searched;     // for that, in its PDB
} profile_document;

/// `line.document` counts the profile's documents from 1.
typedef struct {
    uint32_t method, library; // the recording's ids; one is 0
    recording_line line;
} profile_found_line;

/// A place in a function.
typedef struct {
    uint32_t function;
    uint32_t line;       // 0 if not known, or not asked for
    const char *file;    // that `line` is in, or ""
    bool inlined;        // into the frame above it on the stack
    bool awaits;         // is suspended here, until the frame below it ends
    bool is_stub;        // is the stub that starts `function`, an async method
    bool is_before_line; // is in a `lock` statement, of which `line` is the first line inside
    uint32_t document;   // one more than the index of `file` among the documents, or 0
    uint32_t method; // the recording's id, where one function may be two: see async_views.c; or 0
} profile_frame;

/// A frame, and the stack that called it. Stack 0 is the empty root, and has no frame. A parent's
/// index is below its children's, and no two stacks have the same parent and frame.
typedef struct {
    uint32_t parent;
    uint32_t frame;
} profile_stack;

typedef struct {
    uint32_t tid;
    const char *name; // or ""
} profile_thread;

/// Something that a sample belongs to, such as its thread.
typedef struct {
    const char *key; // "thread"
    const char *text;
    bool has_id;
    uint32_t id;
} profile_label;

/// The labels that some samples share: a thread, and a range of the profile's other labels. Read
/// them with profile_label_at.
typedef struct {
    uint32_t thread;
    uint32_t first_other;
    uint32_t count;   // with the thread
    uint64_t request; // the id of a profile_request, or 0; it is not among the labels
} profile_label_set;

/// How far the awaiters of a sample's async method were followed.
typedef enum {
    PROFILE_CHAIN_NONE, // it is in no method that was resumed
    PROFILE_CHAIN_FOLLOWED,
    PROFILE_CHAIN_BROKEN, // its logical stack starts with a marker
} profile_chain;

/// recording_sample says what `value` and `count` are for each event. A leaf, and a wall sample's
/// [waiting], are already the leaf of `stack`.
typedef struct {
    uint64_t time; // nanoseconds from the start; samples are only roughly in this order
    uint64_t value;
    uint32_t count;
    uint32_t stack;        // never 0
    uint32_t labels;       // a label set
    uint32_t holder;       // a thread, or PROFILE_NONE
    uint32_t other_stack;  // in the other view, if the profile has both; otherwise 0
    uint8_t chain;         // a profile_chain
    bool is_on_thread : 1; // an await of work that a thread is running
    bool is_uncertain : 1; // a wait for a core, which may not have been in its request
    uint16_t others;       // waits at the same time that `value` stands for, besides one
} profile_sample;

/// Where the time that a sample stands for begins.
static inline uint64_t profile_sample_start(const profile_sample *sample)
{
    uint64_t length = sample->value / (sample->others + 1u);
    return sample->time > length ? sample->time - length : 0;
}

/// A level, such as the live heap, at one time.
typedef struct {
    uint64_t time;
    uint64_t heap_size;
    uint64_t total; // of the samples' values
    profile_sample *samples;
    size_t sample_count;
} profile_snapshot;

typedef struct {
    const char *name; // as in recording_events, as is `unit`
    value_unit unit;
    bool recorded;
    bool approximate;
    uint64_t period;
    const char *how;
    profile_sample *samples; // if there are snapshots, these are the last one's
    size_t sample_count;
    uint64_t total;              // of the samples' values
    profile_snapshot *snapshots; // by time
    size_t snapshot_count;
} profile_event;

typedef struct {
    recording_span_kind kind;
    uint64_t start, duration;
    uint32_t thread;
    const char *name; // the reason for a collection or pause; the method compiled
    uint32_t generation;
    bool background;
    uint64_t heap_before, heap_after;
    uint32_t tier, code_size; // see recording_tier_name
} profile_span;

typedef struct profile {
    const char *path;
    recording_process process;
    uint64_t duration; // of the whole recording
    uint64_t from, to; // the part of it that the filter kept
    uint64_t cpu_time; // by the OS's count, over the whole recording; 0 if not known
    bool filtered;
    bool damaged; // part of the file is lost; not so if it only lacks an end, as after a signal
    bool has_end;
    bool has_awaiters;   // its format can hold them; otherwise it has only the physical view
    bool physical;       // the samples' `stack` is the thread's own, and not the logical one
    bool has_both_views; // they are needed, and may differ
    bool merges_same_names;
    const char *by; // as in the options

    profile_event events[RECORDING_EVENT_COUNT]; // by recording_event
    profile_span *spans;                         // by start
    size_t span_count;
    profile_requests requests;
    recording_counter *counters; // in the order of the file, which is that of time
    size_t counter_count;
    profile_heap heap;

    profile_stack *stacks; // some may have no samples
    size_t stack_count;
    profile_frame *frames;
    size_t frame_count;
    profile_function *functions;
    size_t function_count;
    profile_mapping *mappings;
    size_t mapping_count;
    profile_document *documents;
    size_t document_count;
    profile_thread *threads;
    size_t thread_count;
    profile_label_set *label_sets;
    size_t label_set_count;
    profile_label *other_labels;
    size_t other_label_count;

    recording_loss *losses; // one for each event and reason
    size_t loss_count;
    recording_note *notes; // from the agent
    size_t note_count;
    const char **warnings; // from loading: a cut file, a PDB that does not match
    size_t warning_count;

    recording_symbol *found_symbols; // on this machine, and not in the file; not safe to show
    size_t found_symbol_count;
    profile_found_line *found_lines; // if the options asked for them
    size_t found_line_count;
    struct text_pool *text;
} profile;

/// Keeps the samples that have a label of this key, with this id or with this in its text.
typedef struct {
    const char *key, *wanted;
} profile_label_filter;

/// Zero keeps everything.
typedef struct {
    profile_label_filter labels[RECORDING_MAX_LABELS];
    size_t label_count;
    uint64_t request;    // the number of the one request to keep the samples of
    uint64_t from, to;   // nanoseconds from the start
    const char *include; // keep the stacks in which a frame matches: see pattern_matches
    const char *exclude; // drop them
} profile_filter;

typedef struct {
    profile_filter filter;
    bool raw_names;        // keep the compiler's names for lambdas and state machines
    bool merge_same_names; // methods that read alike are one function, and are not numbered
    bool physical;         // show each thread's own stack, and no awaiters
    bool interactive;      // for the page: give both views, and leave `by` to the writer
    const char *by;        // "route", "thread" or NULL: see profile_add_roots
    bool managed;          // see profile_keep_managed
    bool lines;            // give frames their files and lines
    bool site_lines;       // give them to managed frames, in the logical view
    bool find_lines; // list those quick to find in `found_lines`; with requests, frames get them
    bool heap_graph; // keep the graph of a heap snapshot
    bool offline;    // ask no debuginfod server, even if the user has set one up
    const char *symbols; // a folder to search first for libraries, debug files and PDBs
} profile_options;

/// The cause and the fix, for cli_fail.
typedef struct {
    char text[1024];
    const char *fix;
} report_error;

/// Fills `error`, and returns false.
__attribute__((format(printf, 3, 4))) bool report_fail(report_error *error, const char *fix,
                                                       const char *format, ...);

/// A profile with nothing in it. Like all of src/report, ends the command with a message if memory
/// runs out.
profile *profile_new(const char *path);

void profile_free(profile *p);

/// Drops what the filter does not keep, then sets the events' totals.
void profile_apply_filter(profile *p, const profile_filter *filter);

/// Drops the native and runtime frames of each stack that has a managed one. Totals do not change.
void profile_keep_managed(profile *p);

/// Puts each stack under a frame for its sample's route or thread, as `key` says. Leaves the
/// profile with one view.
void profile_add_roots(profile *p, const char *key);

/// The name of that frame. Equal names have one address.
const char *profile_root_name(const profile *p, const profile_label_set *set, const char *key);

bool profile_has_inlined(const profile *p);

/// Drops the inlined frames of each stack, to match a recording that has none. Totals do not
/// change.
void profile_drop_inlined(profile *p);

/// `stack` less the frames at its leaf by which the runtime raises an exception or an event. They
/// are recognised by name.
uint32_t trim_runtime_frames(const profile *p, const profile_stack *stacks, uint32_t stack);

/// The event to show when the user names none: the first recorded.
recording_event profile_default_event(const profile *p);

/// `index` is below the set's count. The first is the thread.
static inline profile_label profile_label_at(const profile *p, const profile_label_set *set,
                                             size_t index)
{
    const profile_thread *thread = &p->threads[set->thread];
    return index ? p->other_labels[set->first_other + index - 1]
                 : (profile_label){"thread", thread->name, true, thread->tid};
}

/// The text of the set's label `key`, or NULL. Equal texts have one address. Not for the thread.
const char *profile_find_label(const profile *p, const profile_label_set *set, const char *key);

/// How many of an event's samples have each profile_chain.
typedef struct {
    size_t followed, broken;
} profile_chain_counts;

profile_chain_counts profile_count_chains(const profile *p, recording_event event);

/// The sum of its pauses.
uint64_t profile_pause_time(const profile *p);

/// One record holds all the polls of an unchanged `await`, several requests, or a path's objects.
static inline uint64_t profile_samples_in(recording_event event, const profile_sample *sample)
{
    bool is_merged = event == RECORDING_EVENT_AWAIT || event == RECORDING_EVENT_REQUEST ||
                     event == RECORDING_EVENT_HEAP;
    return is_merged && sample->count ? sample->count : 1;
}

static inline uint32_t profile_thread_of(const profile *p, const profile_sample *sample)
{
    return p->label_sets[sample->labels].thread;
}

/// The sample's logical stack, if the profile has that view.
static inline uint32_t profile_logical_stack(const profile *p, const profile_sample *sample)
{
    return p->physical && p->has_both_views ? sample->other_stack : sample->stack;
}

/// The function at the leaf of `stack`, which is not 0.
static inline uint32_t profile_leaf(const profile *p, uint32_t stack)
{
    return p->frames[p->stacks[stack].frame].function;
}

#endif
