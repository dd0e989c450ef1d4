// Chooses the traces that the page holds, and gives each label set its group.
#include "report/html/html_groups.h"

#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

// A trace's samples share no row with any other's, so each trace makes the page larger.
enum {
    MAX_TRACES = 10000,
    MAX_TRACE_ROWS = 200000,
};

/// Of the samples of a label set, or of a trace.
typedef struct {
    const char *trace;
    uint64_t time; // in every event that is timed
    uint64_t rows; // at most
} extent;

// The profile holds one copy of each text, so its address is its key.
static uint32_t add_text(html_texts *set, const char *text)
{
    if (!text || !text[strspn(text, " ")])
        return 0;
    uint32_t number = map_intern(&set->numbers, (uintptr_t)text, (uint32_t)set->count + 1);
    if (number > set->count)
        APPEND(set->texts, set->count, text);
    return number;
}

static uint32_t find_text(const html_texts *set, const char *text)
{
    uint32_t number = map_get(&set->numbers, (uintptr_t)text);
    return number == MAP_ABSENT ? 0 : number;
}

static void free_texts(html_texts *set)
{
    free((void *)set->texts);
    map_free(&set->numbers);
}

static extent *measure_label_sets(const profile *p, uint64_t bucket_width)
{
    extent *sets = memory_new(p->label_set_count, sizeof *sets);
    RECORDING_FOR_EACH_EVENT (kind) {
        const profile_event *e = &p->events[kind];
        bool waits = recording_events[kind].has_waits;
        for (size_t i = 0; i < e->sample_count; i++) {
            extent *set = &sets[e->samples[i].labels];
            uint64_t value = e->samples[i].value;
            set->time += e->unit == UNIT_NANOSECONDS ? value : 0;
            set->rows += 1 + (waits ? (value < p->to ? value : p->to) / bucket_width : 0);
        }
        for (size_t i = 0; i < e->snapshot_count; i++)
            for (size_t n = 0; n < e->snapshots[i].sample_count; n++)
                sets[e->snapshots[i].samples[n].labels].rows++;
    }
    for (size_t i = 0; i < p->label_set_count; i++)
        if (sets[i].rows)
            sets[i].trace = profile_find_label(p, &p->label_sets[i], RECORDING_LABEL_TRACE_ID);
    return sets;
}

static int longest_first(const void *left, const void *right)
{
    const extent *a = left, *b = right;
    return a->time != b->time ? COMPARE(b->time, a->time) : strcmp(a->trace, b->trace);
}

static void choose_traces(html_groups *g, const extent *sets, size_t set_count)
{
    index_map known = {0};
    extent *traces = NULL;
    size_t count = 0;
    for (const extent *set = sets; set < sets + set_count; set++) {
        if (!set->trace || !*set->trace)
            continue;
        uint32_t index = map_intern(&known, (uintptr_t)set->trace, (uint32_t)count);
        if (index >= count)
            APPEND(traces, count, (extent){.trace = set->trace});
        traces[index].time += set->time;
        traces[index].rows += set->rows;
    }
    map_free(&known);
    g->trace_count = count;
    memory_sort(traces, count, sizeof *traces, longest_first);
    uint64_t rows = 0;
    for (size_t i = 0; i < count && g->traces.count < MAX_TRACES && rows < MAX_TRACE_ROWS; i++) {
        add_text(&g->traces, traces[i].trace);
        rows += traces[i].rows;
    }
    free(traces);
}

static void group_label_sets(html_groups *g, const profile *p, const extent *sets,
                             const index_map *request_by_id)
{
    index_map pairs = {0}, known = {0};
    map_set(&pairs, 0, 0);
    map_set(&known, 0, 0);
    APPEND(g->groups, g->count, (html_group){0});
    for (size_t i = 0; i < p->label_set_count; i++) {
        if (!sets[i].rows) // so that nothing that the filter dropped is in the page
            continue;
        const profile_label_set *set = &p->label_sets[i];
        uint32_t request = set->request ? map_get(request_by_id, set->request) : MAP_ABSENT;
        html_group group = {
            .route = add_text(&g->routes, profile_find_label(p, set, RECORDING_LABEL_ROUTE)),
            .trace = find_text(&g->traces, sets[i].trace),
            .request = request == MAP_ABSENT ? 0 : request,
        };
        uint32_t pair = map_intern(&pairs, map_pair(group.route, group.trace), (uint32_t)g->count);
        g->of_label_set[i] = map_intern(&known, map_pair(pair, group.request), (uint32_t)g->count);
        if (g->of_label_set[i] == g->count)
            APPEND(g->groups, g->count, group);
    }
    map_free(&pairs);
    map_free(&known);
}

html_groups html_choose_groups(const profile *p, const html_requests *requests,
                               uint64_t bucket_width)
{
    html_groups g = {.of_label_set = memory_new(p->label_set_count, sizeof *g.of_label_set)};
    index_map request_by_id = {0};
    for (uint32_t i = 0; i < requests->count; i++) {
        map_set(&request_by_id, requests->listed[i]->id, i + 1);
        add_text(&g.traces, requests->listed[i]->trace_id);
    }
    extent *sets = measure_label_sets(p, bucket_width);
    choose_traces(&g, sets, p->label_set_count);
    group_label_sets(&g, p, sets, &request_by_id);
    free(sets);
    map_free(&request_by_id);
    return g;
}

static void write_texts(json *j, const char *key, const char *none, const html_texts *set)
{
    json_begin_array(j, key);
    json_string(j, NULL, none);
    for (size_t i = 0; i < set->count; i++)
        json_string(j, NULL, set->texts[i]);
    json_end_array(j);
}

void html_write_groups(json *j, const html_groups *groups)
{
    write_texts(j, "routes", "[no request]", &groups->routes);
    write_texts(j, "traces", "", &groups->traces);
    json_integer(j, "traceCount", groups->trace_count);
    json_begin_array(j, "groups");
    for (size_t i = 0; i < groups->count || i == 0; i++) {
        html_group group = i ? groups->groups[i] : (html_group){0};
        json_begin_object(j, NULL);
        json_integer(j, "route", group.route);
        json_integer(j, "trace", group.trace);
        json_integer(j, "request", group.request);
        json_end_object(j);
    }
    json_end_array(j);
}

void html_free_groups(html_groups *groups)
{
    free_texts(&groups->routes);
    free_texts(&groups->traces);
    free(groups->groups);
    free(groups->of_label_set);
}
