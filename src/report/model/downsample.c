// Sorts samples by thread and time, and merges neighbours until they fit a budget.
#include "report/model/downsample.h"

#include "util/command/memory.h"

#include <stdlib.h>

static int by_time(const void *left, const void *right)
{
    const profile_sample *a = left, *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->stack, b->stack);
}

// A thread's samples are nearly always in order already.
static void sort_by_time(profile_sample *samples, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (samples[i].time < samples[i - 1].time) {
            qsort(samples, count, sizeof *samples, by_time);
            return;
        }
}

static downsampled sort_by_thread(const profile *p, const profile_event *event)
{
    downsampled all = {p, memory_new(event->sample_count, sizeof *all.samples), event->sample_count,
                       1};
    size_t *next = memory_new(p->thread_count + 1, sizeof *next);
    for (size_t i = 0; i < all.count; i++)
        next[profile_thread_of(p, &event->samples[i]) + 1]++;
    for (size_t thread = 1; thread < p->thread_count; thread++)
        next[thread] += next[thread - 1];
    for (size_t i = 0; i < all.count; i++)
        all.samples[next[profile_thread_of(p, &event->samples[i])]++] = event->samples[i];
    for (size_t thread = 0, first = 0; thread < p->thread_count; first = next[thread++])
        sort_by_time(all.samples + first, next[thread] - first);
    free(next);
    return all;
}

size_t downsample_thread_run(const downsampled *all, size_t first)
{
    size_t end = first;
    uint32_t thread = first < all->count ? profile_thread_of(all->p, &all->samples[first]) : 0;
    while (end < all->count && profile_thread_of(all->p, &all->samples[end]) == thread)
        end++;
    return end - first;
}

// The middle is by value, so that a long wait is not lost among short samples.
static profile_sample merge(const profile_sample *samples, size_t count)
{
    profile_sample merged = samples[count - 1];
    for (size_t i = 0; i + 1 < count; i++)
        merged.value += samples[i].value;
    size_t middle = 0;
    for (uint64_t sum = samples[0].value; middle + 1 < count && sum < merged.value / 2;)
        sum += samples[++middle].value;
    merged.stack = samples[middle].stack;
    merged.labels = samples[middle].labels;
    return merged;
}

// Returns whether there was anything to merge.
static bool merge_neighbours(downsampled *all, size_t stride)
{
    size_t kept = 0;
    for (size_t at = 0; at < all->count;)
        for (size_t end = at + downsample_thread_run(all, at), size; at < end; at += size) {
            size = end - at < stride ? end - at : stride;
            all->samples[kept++] = merge(all->samples + at, size);
        }
    if (kept == all->count)
        return false;
    all->count = kept;
    all->stride *= stride;
    return true;
}

static size_t count_within_budget(const profile *p, const downsampled *all, downsample_cost *cost,
                                  size_t budget)
{
    size_t count = 0;
    for (size_t spent = 0; count < all->count && spent < budget; count++)
        spent += cost(p, count ? all->samples[count - 1].stack : 0, all->samples[count].stack);
    return count;
}

downsampled downsample_to_budget(const profile *p, recording_event event,
                                 const report_options *options, downsample_cost *cost,
                                 size_t budget)
{
    downsampled all = sort_by_thread(p, &p->events[event]);
    size_t fitting;
    do
        fitting = count_within_budget(p, &all, cost, budget);
    while (fitting > 0 && fitting < all.count &&
           merge_neighbours(&all, (all.count - 1) / fitting + 1));
    if (all.stride > 1 && options->remarks)
        fprintf(options->remarks,
                "note: too much for a viewer: each thread shows 1 %s sample in %zu. "
                "For all of them, choose a part with --from, --to or --thread\n",
                p->events[event].name, all.stride);
    return all;
}
