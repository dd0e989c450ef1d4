// Writes events to the ring, and reads them from it. Calls libc only.
#include "ipc/trace_ring.h"

#include "util/utf8.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

enum {
    TEXT_COUNT = 3,
    CACHE_LINE = 64
};

static const char cut_mark[] = "...";

// `written` and `read` count bytes since the start, and so never wrap.
struct trace_shared {
    _Atomic uint64_t written, dropped;
    alignas(CACHE_LINE) _Atomic uint64_t read;
    atomic_uint closed;
    alignas(CACHE_LINE) uint8_t bytes[TRACE_RING_SIZE];
};

size_t trace_ring_memory_size(void)
{
    return sizeof(trace_shared);
}

static size_t size_before_wrap(const trace_ring *ring, size_t size)
{
    size_t left = TRACE_RING_SIZE - ring->position % TRACE_RING_SIZE;
    return size < left ? size : left;
}

static void put(trace_ring *ring, const void *data, size_t size)
{
    size_t first = size_before_wrap(ring, size);
    memcpy(ring->shared->bytes + ring->position % TRACE_RING_SIZE, data, first);
    memcpy(ring->shared->bytes, (const uint8_t *)data + first, size - first);
    ring->position += size;
}

static void take(trace_ring *ring, void *data, size_t size)
{
    size_t first = size_before_wrap(ring, size);
    memcpy(data, ring->shared->bytes + ring->position % TRACE_RING_SIZE, first);
    memcpy((uint8_t *)data + first, ring->shared->bytes, size - first);
    ring->position += size;
}

/// How much of `text` to keep, in whole characters; `*mark` is how much of the cut mark follows.
static size_t measure(const char *text, size_t *mark)
{
    size_t size = strnlen(text, TRACE_MAX_TEXT + 1);
    *mark = size > TRACE_MAX_TEXT ? strlen(cut_mark) : 0;
    return *mark ? utf8_whole_length(text, TRACE_MAX_TEXT - *mark) : size;
}

void trace_ring_write(trace_ring *ring, const trace_event *event)
{
    const char *texts[TEXT_COUNT] = {event->name, event->message, event->method};
    trace_facts facts = event->facts;
    size_t marks[TEXT_COUNT], size = sizeof facts;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        texts[i] = texts[i] ? texts[i] : "";
        size_t kept = measure(texts[i], &marks[i]);
        facts.text_sizes[i] = (uint32_t)(kept + marks[i]);
        size += facts.text_sizes[i];
    }
    uint64_t unread =
        ring->position - atomic_load_explicit(&ring->shared->read, memory_order_acquire);
    if (unread > TRACE_RING_SIZE - size) {
        atomic_store_explicit(&ring->shared->dropped, ++ring->dropped, memory_order_release);
        return;
    }
    facts.dropped_so_far = ring->dropped;
    put(ring, &facts, sizeof facts);
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        put(ring, texts[i], facts.text_sizes[i] - marks[i]);
        put(ring, cut_mark, marks[i]);
    }
    atomic_store_explicit(&ring->shared->written, ring->position, memory_order_release);
}

trace_ring_result trace_ring_read(trace_ring *ring, trace_event *event, trace_texts *buffer)
{
    uint64_t end = atomic_load_explicit(&ring->shared->written, memory_order_acquire);
    if (end == ring->position)
        return TRACE_RING_EMPTY;
    if (end - ring->position > TRACE_RING_SIZE || end - ring->position < sizeof event->facts)
        return TRACE_RING_DAMAGED;
    take(ring, &event->facts, sizeof event->facts);
    if (event->facts.kind >= TRACE_KIND_COUNT || event->facts.action >= TRACE_ACTION_COUNT)
        return TRACE_RING_DAMAGED;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        size_t size = event->facts.text_sizes[i];
        if (size > TRACE_MAX_TEXT || size > end - ring->position)
            return TRACE_RING_DAMAGED;
        take(ring, buffer->texts[i], size);
        buffer->texts[i][size] = '\0';
    }
    event->name = buffer->texts[0];
    event->message = buffer->texts[1];
    event->method = buffer->texts[2];
    atomic_store_explicit(&ring->shared->read, ring->position, memory_order_release);
    return TRACE_RING_EVENT;
}

uint64_t trace_ring_dropped(const trace_ring *ring)
{
    return atomic_load_explicit(&ring->shared->dropped, memory_order_acquire);
}

void trace_ring_close(trace_ring *ring)
{
    atomic_store(&ring->shared->closed, 1);
}

bool trace_ring_is_closed(const trace_ring *ring)
{
    return atomic_load(&ring->shared->closed) != 0;
}
