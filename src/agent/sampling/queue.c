// Keeps each lane as a ring of words. queue_reserve and queue_commit run in signal handlers, and
// call nothing.
#include "agent/sampling/queue.h"

#include "agent/sampling/arena.h"

#include <stdatomic.h>
#include <stdint.h>

// An entry is a word that holds its size, then its bytes, padded to whole words.
enum {
    WORD = sizeof(uint64_t),
    LANE_WORDS = QUEUE_LANE_SIZE / WORD,
    CACHE_LINE = 64
};

// In place of a size: the rest of the ring is unused, because an entry must be contiguous.
#define WRAP UINT64_MAX

// Positions count words, and only grow.
struct queue_lane {
    _Alignas(CACHE_LINE) atomic_bool taken;
    _Atomic uint64_t written, read;
    uint64_t reserved; // where the entry being written starts
    uint64_t *ring;
};

struct queue {
    queue_lane lanes[QUEUE_LANES];
    uint64_t rings[QUEUE_LANES][LANE_WORDS];
};

static uint64_t words_for(uint64_t size)
{
    return 1 + (size + WORD - 1) / WORD;
}

queue *queue_create(void)
{
    queue *q = arena_alloc(sizeof *q);
    for (size_t i = 0; q && i < QUEUE_LANES; i++)
        q->lanes[i].ring = q->rings[i];
    return q;
}

static void *reserve_in_lane(queue_lane *lane, uint64_t words)
{
    uint64_t start = atomic_load_explicit(&lane->written, memory_order_relaxed);
    uint64_t until_end = LANE_WORDS - start % LANE_WORDS;
    uint64_t skipped = until_end < words ? until_end : 0;
    uint64_t used = start - atomic_load_explicit(&lane->read, memory_order_acquire);
    if (used + skipped + words > LANE_WORDS)
        return NULL;
    if (skipped)
        lane->ring[start % LANE_WORDS] = WRAP;
    lane->reserved = start + skipped;
    return &lane->ring[lane->reserved % LANE_WORDS + 1];
}

void *queue_reserve(queue *q, size_t max_size, queue_lane **lane)
{
    for (size_t i = 0; max_size <= QUEUE_MAX_ENTRY && i < QUEUE_LANES; i++) {
        *lane = &q->lanes[i];
        if (atomic_exchange_explicit(&(*lane)->taken, true, memory_order_acquire))
            continue;
        void *room = reserve_in_lane(*lane, words_for(max_size));
        if (room)
            return room;
        atomic_store_explicit(&(*lane)->taken, false, memory_order_release);
    }
    return NULL;
}

void queue_cancel(queue_lane *lane)
{
    atomic_store_explicit(&lane->taken, false, memory_order_release);
}

void queue_commit(queue_lane *lane, size_t size)
{
    lane->ring[lane->reserved % LANE_WORDS] = size;
    atomic_store_explicit(&lane->written, lane->reserved + words_for(size), memory_order_release);
    atomic_store_explicit(&lane->taken, false, memory_order_release);
}

void queue_drain(queue *q, void (*visit)(void *context, void *entry, size_t size), void *context)
{
    for (queue_lane *lane = q->lanes; lane < q->lanes + QUEUE_LANES; lane++) {
        uint64_t end = atomic_load_explicit(&lane->written, memory_order_acquire);
        uint64_t at = atomic_load_explicit(&lane->read, memory_order_relaxed);
        while (at < end) {
            uint64_t *header = &lane->ring[at % LANE_WORDS];
            if (*header == WRAP) {
                at += LANE_WORDS - at % LANE_WORDS;
            } else {
                visit(context, header + 1, *header);
                at += words_for(*header);
            }
            atomic_store_explicit(&lane->read, at, memory_order_release);
        }
    }
}
