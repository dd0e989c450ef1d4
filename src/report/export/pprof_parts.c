// Fits an event's samples into pprof messages of limited size: by splitting, or by cutting stacks.
#include "report/export/pprof_parts.h"

#include "report/export/pprof_encoder.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

// Returns how many fit. Cutting the message back takes out a sample with all that it brought.
static size_t fill_part(pprof_encoder *w, const pprof_sample *sums, size_t count,
                        const pprof_limits *limits)
{
    size_t taken = 0;
    for (; taken < count && taken < limits->samples; taken++) {
        size_t before = w->top.size;
        pprof_add_sample(w, &sums[taken]);
        if (w->top.size > limits->bytes) {
            w->top.size = before;
            break;
        }
    }
    return taken;
}

size_t pprof_split(const profile *p, recording_event event, const pprof_limits *limits,
                   pprof_part_handler *handle, void *context)
{
    pprof_encoder w = pprof_encoder_new(p, event, limits->depth);
    size_t count, parts = 0, too_large = 0;
    pprof_sample *sums = pprof_sum_samples(&w, &count);
    for (size_t done = 0; done < count;) {
        pprof_start(&w, parts * PPROF_PART_DELAY_NS);
        size_t taken = fill_part(&w, sums + done, count - done, limits);
        if (taken) {
            handle(context, &w.top);
            parts++;
        }
        too_large += !taken;
        done += taken ? taken : 1;
    }
    free(sums);
    pprof_encoder_free(&w);
    return too_large;
}

static int by_value_descending(const void *left, const void *right)
{
    const pprof_sample *a = left, *b = right;
    return a->value != b->value ? COMPARE(b->value, a->value) : COMPARE(a->rank, b->rank);
}

// Equal for two stacks that are the same once cut to `depth`, of which the last place is the cut's.
static uint32_t leaf_end_id(const pprof_encoder *w, index_map *ends, uint32_t stack, uint32_t depth)
{
    uint32_t id = 0;
    for (uint32_t at = 1; stack != 0; at++, stack = w->by_stack[stack].caller) {
        bool is_cut = pprof_is_cut_at(w, stack, at, depth);
        uint32_t location = is_cut ? pprof_cut_location(w) : w->by_stack[stack].id;
        id = map_intern(ends, map_pair(id, location), (uint32_t)ends->count + 1);
        if (is_cut)
            break;
    }
    return id;
}

// Writes the first `whole` sums as they are, and the rest cut to `depth` and merged. False if they
// do not fit.
static bool fill_shortened(pprof_encoder *w, const pprof_sample *sums, size_t count, size_t whole,
                           uint32_t depth, const pprof_limits *limits)
{
    pprof_sample *merged = memcpy(memory_new(count, sizeof *merged), sums, whole * sizeof *merged);
    size_t used = whole;
    index_map ends = {0}, place_of_end = {0};
    for (size_t i = whole; i < count; i++) {
        uint32_t end = leaf_end_id(w, &ends, sums[i].stack, depth);
        uint32_t labels = depth > 1 ? sums[i].labels : PROFILE_NONE; // at last all are one
        uint32_t at = map_intern(&place_of_end, map_pair(end, labels), (uint32_t)used);
        if (at == used)
            merged[used++] = (pprof_sample){sums[i].stack, labels, .depth = depth};
        merged[at].count += sums[i].count;
        merged[at].value += sums[i].value;
    }
    pprof_start(w, 0);
    bool fits = used <= limits->samples && fill_part(w, merged, used, limits) == used;
    map_free(&ends);
    map_free(&place_of_end);
    free(merged);
    return fits;
}

size_t pprof_fit(const profile *p, recording_event event, const pprof_limits *limits,
                 pprof_part_handler *handle, void *context)
{
    enum {
        MAX_SHORTENED_DEPTH = 32
    };
    pprof_encoder w = pprof_encoder_new(p, event, limits->depth);
    size_t count;
    pprof_sample *sums = pprof_sum_samples(&w, &count);
    size_t whole = count;
    bool fits = count > 0 && fill_shortened(&w, sums, count, whole, 0, limits);
    if (count > 0 && !fits) {
        // Half of the room is for the leaf's end of every stack, and the rest for whole stacks.
        memory_sort(sums, count, sizeof *sums, by_value_descending);
        pprof_limits half = {limits->bytes / 2, limits->samples / 2, limits->depth};
        uint32_t depth = MAX_SHORTENED_DEPTH;
        while (depth > 1 && !fill_shortened(&w, sums, count, 0, depth, &half))
            depth = depth * 3 / 4;
        whole = count < limits->samples ? count : limits->samples;
        while (!fits && whole > 0)
            fits = fill_shortened(&w, sums, count, whole = whole * 3 / 4, depth, limits);
    }
    if (fits)
        handle(context, &w.top);
    free(sums);
    pprof_encoder_free(&w);
    return count - whole;
}
