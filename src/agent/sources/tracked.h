// The samples of memory that is still held, which `live` and `nativemem` keep until it is freed and
// write as snapshots. Their number is bounded, and their total stays right. For the worker.
#ifndef CAMEO_AGENT_SOURCES_TRACKED_H
#define CAMEO_AGENT_SOURCES_TRACKED_H

#include "agent/sources/source.h"

enum {
    TRACKED_MAX = 32768
};

/// What the source knows a piece of memory by.
typedef struct {
    uint64_t id, start, size;
    bool flag;
} tracked_key;

typedef struct {
    tracked_key key;
    uint64_t allocated_at, bytes, count;
    uint32_t tid, stack, leaf, labels;
    uint64_t shown; ///< Of the bytes, those in the last snapshot.
} tracked_sample;

typedef struct {
    bool (*is_held)(cameo_scope *s, tracked_key key);
    /// The sample is no longer kept, whether its memory is held or not.
    void (*release)(cameo_scope *s, tracked_key key);
    /// How many of its bytes belong in the snapshot that is being written.
    uint64_t (*measure)(const tracked_sample *sample);
} tracked_rules;

/// Starts as zeroes, with `rules` set.
typedef struct {
    const tracked_rules *rules;
    size_t count;
    uint64_t min_bytes; // the fewest bytes that a sample may stand for
    uint64_t segment_start;
    uint64_t next_snapshot; ///< None should come sooner, or they would fill the file.
    tracked_sample samples[TRACKED_MAX];
} tracked_set;

void tracked_add(tracked_set *set, cameo_scope *s, const recording_sample *sample, tracked_key key);

/// Writes `source`, with a period that shows any downsampling, and a snapshot of its event.
void tracked_write_snapshot(tracked_set *set, const source_context *context,
                            recording_source source, uint64_t heap_size);

/// Carries the samples' stacks and strings into the writer's new segment.
void tracked_begin_segment(tracked_set *set, recording_writer *writer);

void tracked_release_all(tracked_set *set, cameo_scope *s);

#endif
