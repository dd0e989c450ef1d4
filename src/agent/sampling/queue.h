// Carries entries of any size from many threads, signal handlers included, to one reader, in fixed
// memory and with no lock. No thread ever waits: when there is no room, the write fails.
//
// The queue is a row of rings, called lanes. A writer takes the first lane that is free and has
// room, so a program with few samples touches one lane, and a handler that interrupts a writer
// takes the next. Entries keep their order only within a lane.
#ifndef CAMEO_AGENT_SAMPLING_QUEUE_H
#define CAMEO_AGENT_SAMPLING_QUEUE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    QUEUE_LANES = 64,
    QUEUE_LANE_SIZE = 256 * 1024,
    QUEUE_MAX_ENTRY = QUEUE_LANE_SIZE / 3
};

typedef struct queue queue;
typedef struct queue_lane queue_lane;

/// In the arena. NULL if there is no memory.
queue *queue_create(void);

/// Room for up to `max_size` bytes, aligned to 8, or NULL. Follow it soon with queue_commit.
void *queue_reserve(queue *q, size_t max_size, queue_lane **lane);

/// Publishes the first `size` bytes of the reservation.
void queue_commit(queue_lane *lane, size_t size);

/// Gives the reservation back.
void queue_cancel(queue_lane *lane);

/// Passes each entry to `visit`, which may change it, and frees its room. One thread at a time.
/// Entries that arrive meanwhile may be left for the next call, so this always ends.
void queue_drain(queue *q, void (*visit)(void *context, void *entry, size_t size), void *context);

#endif
