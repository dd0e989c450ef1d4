// Groups GC pauses and compilations, and prints their percentiles and the longest of them.
#include "report/text/tables.h"

#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// A pause or a compilation. A pause has the collection that it was for, or else itself, as cause.
typedef struct {
    const profile_span *span, *cause;
} entry;

typedef struct {
    entry *items;
    size_t count;
    uint64_t time;
} entries;

static units_text as_time(uint64_t ns)
{
    return units_format(UNIT_NANOSECONDS, ns);
}

static units_text as_count(uint64_t count)
{
    return units_format(UNIT_COUNT, count);
}

static uint64_t end_of(const profile_span *span)
{
    return span->start + span->duration;
}

// The last collection to start in the pause, which is the one that fills it; or else the background
// one that it falls in.
static const profile_span *cause_of(const profile *p, const profile_span *pause,
                                    const profile_span *background)
{
    const profile_span *cause =
        background && pause->start < end_of(background) ? background : pause;
    for (const profile_span *s = pause + 1; s < p->spans + p->span_count; s++) {
        if (s->start >= end_of(pause) || s->kind == RECORDING_SPAN_PAUSE)
            break;
        if (s->kind == RECORDING_SPAN_GC)
            cause = s;
    }
    return cause;
}

static int by_length(const void *left, const void *right)
{
    const profile_span *a = ((const entry *)left)->span, *b = ((const entry *)right)->span;
    return a->duration != b->duration ? COMPARE(b->duration, a->duration) : COMPARE(a, b);
}

/// Longest first.
static entries gather(const profile *p, recording_event event)
{
    recording_span_kind kind =
        event == RECORDING_EVENT_GC ? RECORDING_SPAN_PAUSE : RECORDING_SPAN_JIT;
    entries found = {0};
    const profile_span *background = NULL;
    for (size_t i = 0; i < p->span_count; i++) {
        const profile_span *s = &p->spans[i];
        if (s->kind == RECORDING_SPAN_GC && s->background)
            background = s;
        if (s->kind != kind)
            continue;
        APPEND(found.items, found.count,
               (entry){s, kind == RECORDING_SPAN_PAUSE ? cause_of(p, s, background) : s});
        found.time += s->duration;
    }
    memory_sort(found.items, found.count, sizeof *found.items, by_length);
    return found;
}

/// By nearest rank, so that it is a duration that occurred.
static units_text percentile(const entries *e, size_t percent)
{
    return as_time(e->items[e->count - (e->count * percent + 99) / 100].span->duration);
}

static void write_collection_counts(FILE *out, const profile *p)
{
    uint64_t all = 0, by_generation[3] = {0}, background = 0;
    for (size_t i = 0; i < p->span_count; i++) {
        const profile_span *s = &p->spans[i];
        if (s->kind != RECORDING_SPAN_GC)
            continue;
        all++;
        by_generation[s->generation < 2 ? s->generation : 2]++;
        background += s->background;
    }
    fprintf(out, "gc: %s collection%s (gen 0: %s, gen 1: %s, gen 2: %s, of which background: %s)\n",
            as_count(all).text, all == 1 ? "" : "s", as_count(by_generation[0]).text,
            as_count(by_generation[1]).text, as_count(by_generation[2]).text,
            as_count(background).text);
}

void report_write_span_totals(FILE *out, const profile *p, recording_event event)
{
    bool is_gc = event == RECORDING_EVENT_GC;
    entries e = gather(p, event);
    if (is_gc)
        write_collection_counts(out, p);
    fprintf(out, "%s %s %s%s", is_gc ? "   " : "jit:", as_count(e.count).text,
            is_gc ? "pause" : "compilation", e.count == 1 ? "" : "s");
    if (e.count)
        fprintf(out, " took %s, %.1f%% of the time; median %s, p90 %s, p99 %s, longest %s",
                as_time(e.time).text, units_percent(e.time, p->to - p->from),
                percentile(&e, 50).text, percentile(&e, 90).text, percentile(&e, 99).text,
                percentile(&e, 100).text);
    fputs(p->filtered ? ", after filtering\n" : "\n", out);
    free(e.items);
}

static void write_kind(FILE *out, const profile_span *s)
{
    if (s->kind == RECORDING_SPAN_JIT)
        fputs(recording_tier_name(s->tier), out);
    else if (s->kind == RECORDING_SPAN_GC)
        fprintf(out, "gen %" PRIu32 "%s, %s", s->generation, s->background ? " background" : "",
                s->name);
    else if (strcmp(s->name, "GC") == 0 || strcmp(s->name, "Unknown") == 0)
        fprintf(out, "%s, not recorded whole", s->name);
    else
        fprintf(out, "no collection, %s", s->name);
}

static uint64_t kind_key(const profile_span *s)
{
    if (s->kind == RECORDING_SPAN_JIT)
        return s->tier;
    uint64_t sort = s->kind == RECORDING_SPAN_GC ? (s->generation & 3) * 2 + s->background : 8;
    return (uint64_t)(uintptr_t)s->name * 9 + sort; // equal names are one string
}

static int by_time(const void *left, const void *right)
{
    const entries *a = left, *b = right;
    return a->time != b->time ? COMPARE(b->time, a->time) : by_length(a->items, b->items);
}

static void write_groups(FILE *out, const entries *all, const char *counted, const char *kind)
{
    entries *groups = NULL;
    size_t count = 0;
    index_map by_kind = {0};
    for (const entry *e = all->items; e < all->items + all->count; e++) {
        uint32_t index = map_intern(&by_kind, kind_key(e->cause), (uint32_t)count);
        if (index >= count)
            APPEND(groups, count, (entries){0});
        APPEND(groups[index].items, groups[index].count, *e);
        groups[index].time += e->span->duration;
    }
    memory_sort(groups, count, sizeof *groups, by_time);
    fprintf(out, "\n%9s %9s %9s %9s %9s  %s\n", counted, "Total", "Median", "p99", "Longest", kind);
    for (const entries *g = groups; g < groups + count; g++) {
        fprintf(out, "%9s %9s %9s %9s %9s  ", as_count(g->count).text, as_time(g->time).text,
                percentile(g, 50).text, percentile(g, 99).text, percentile(g, 100).text);
        write_kind(out, g->items->cause);
        fputc('\n', out);
        free(g->items);
    }
    map_free(&by_kind);
    free(groups);
}

static void write_entry(FILE *out, const entry *e)
{
    const profile_span *cause = e->cause;
    fprintf(out, "%9s %9s ", as_time(e->span->duration).text, as_time(e->span->start).text);
    if (cause->kind == RECORDING_SPAN_JIT) {
        fprintf(out, "%9s  %s [%s]\n", units_format(UNIT_BYTES, cause->code_size).text, cause->name,
                recording_tier_name(cause->tier));
        return;
    }
    bool has_heap = cause->kind == RECORDING_SPAN_GC;
    fprintf(out, "%11s %11s  ", has_heap ? units_format(UNIT_BYTES, cause->heap_before).text : "",
            has_heap ? units_format(UNIT_BYTES, cause->heap_after).text : "");
    write_kind(out, cause);
    fputc('\n', out);
}

void report_write_span_tables(FILE *out, const profile *p, recording_event event, size_t limit)
{
    entries e = gather(p, event);
    if (!e.count)
        return;
    if (event == RECORDING_EVENT_GC) {
        write_groups(out, &e, "Pauses", "For");
        fprintf(out, "\n%9s %9s %11s %11s  For\n", "Pause", "At", "Heap before", "Heap after");
    } else {
        write_groups(out, &e, "Methods", "Tier");
        fprintf(out, "\n%9s %9s %9s  Method\n", "Took", "At", "Code");
    }
    size_t shown = limit && limit < e.count ? limit : e.count;
    for (size_t i = 0; i < shown; i++)
        write_entry(out, &e.items[i]);
    if (shown < e.count)
        fprintf(out, "(and %s shorter)\n", as_count(e.count - shown).text);
    free(e.items);
}
