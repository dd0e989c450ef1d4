// The model divides a request's length among places in the program. Here each place's time is
// shared among the samples that were taken there, which have the whole stacks. The wait for a core
// gets none: a starved thread has few samples in `wall`, so it would all fall on one or two stacks.
#include "report/html/html_elapsed.h"

#include "report/model/request_join.h"
#include "report/model/sites.h"
#include "util/command/memory.h"

#include <stdlib.h>

/// The time of one request, of one kind, at one site.
typedef struct {
    uint32_t request; // from 1
    request_kind kind;
    uint64_t time;    // by the model; what is left of it, as the samples take their shares
    uint64_t sampled; // the samples' own; what is left of it
} site_time;

typedef struct {
    profile_sample sample; // cut to the request's bounds
    uint32_t site_time;
} placed_sample;

typedef struct {
    const profile *p;
    const html_requests *requests;
    const html_groups *groups;
    site_time *times;
    size_t time_count;
    index_map by_site[REQUEST_KIND_COUNT]; // by request and frame
    placed_sample *samples;
    size_t sample_count;
} sharer;

static void add_parts(sharer *s, uint32_t request)
{
    const request_time *time = &s->requests->times[request - 1];
    for (size_t i = 0; i < time->part_count; i++) {
        request_place place = time->parts[i].place;
        uint32_t index = map_intern(&s->by_site[place.kind], map_pair(request, place.site),
                                    (uint32_t)s->time_count);
        if (index >= s->time_count)
            APPEND(s->times, s->time_count, (site_time){request, .kind = place.kind});
        s->times[index].time += time->parts[i].time;
    }
}

// A sample that only touches the bounds still names a stack, so it keeps a nanosecond.
static bool cut_to_request(profile_sample *sample, const profile_request *request)
{
    uint64_t from = profile_sample_start(sample);
    if (sample->time < request->start || from > request->end)
        return false;
    from = from > request->start ? from : request->start;
    sample->time = sample->time < request->end ? sample->time : request->end;
    sample->value = sample->time > from ? sample->time - from : 1;
    return true;
}

static void place_samples(sharer *s, recording_event event, const uint32_t *sites)
{
    const profile *p = s->p;
    for (size_t i = 0; i < p->events[event].sample_count; i++) {
        profile_sample sample = p->events[event].samples[i];
        uint32_t request = s->groups->groups[s->groups->of_label_set[sample.labels]].request;
        if (!request || !cut_to_request(&sample, s->requests->listed[request - 1]))
            continue;
        request_kind kind = request_kind_of(p, event, &sample);
        uint32_t site = p->stacks[sites[profile_logical_stack(p, &sample)]].frame;
        uint32_t index = map_get(&s->by_site[kind], map_pair(request, site));
        if (kind == REQUEST_RUNNABLE || index >= s->time_count)
            continue;
        s->times[index].sampled += sample.value;
        APPEND(s->samples, s->sample_count, (placed_sample){sample, index});
    }
}

static void add_samples(sharer *s, html_row_builder *rows)
{
    for (size_t i = 0; i < s->sample_count; i++) {
        const profile_sample *sample = &s->samples[i].sample;
        site_time *left = &s->times[s->samples[i].site_time];
        html_row row = {.stack = sample->stack, .other = sample->other_stack, .count = 1};
        row.group = s->groups->of_label_set[sample->labels];
        row.value = requests_scale(left->time, (double)sample->value / (double)left->sampled);
        left->time -= row.value;
        left->sampled -= sample->value;
        html_spread_row(rows, row, sample->time, sample->value);
    }
}

static void add_rest(const sharer *s, html_row_builder *rows)
{
    const profile_sample *own = s->p->events[RECORDING_EVENT_REQUEST].samples;
    for (size_t i = 0; i < s->time_count; i++) {
        const site_time *left = &s->times[i];
        const profile_request *request = s->requests->listed[left->request - 1];
        html_row row = {.part = (uint16_t)left->kind, .value = left->time};
        row.group = s->groups->of_label_set[own[request - s->p->requests.items].labels];
        if (row.value > 0)
            html_spread_row(rows, row, request->end, request->end - request->start);
    }
}

html_rows html_sum_elapsed(const profile *p, const html_requests *requests,
                           const html_groups *groups, html_buckets buckets)
{
    html_row_builder rows = {.buckets = buckets, .is_unordered = true};
    if (!requests->count)
        return rows.result;
    sharer s = {.p = p, .requests = requests, .groups = groups};
    for (uint32_t i = 1; i <= requests->count; i++)
        add_parts(&s, i);
    uint32_t *sites = sites_by_stack(p);
    place_samples(&s, RECORDING_EVENT_CPU, sites);
    place_samples(&s, RECORDING_EVENT_WALL, sites);
    place_samples(&s, RECORDING_EVENT_AWAIT, sites);
    free(sites);
    add_samples(&s, &rows);
    add_rest(&s, &rows);
    for (request_kind kind = 0; kind < REQUEST_KIND_COUNT; kind++)
        map_free(&s.by_site[kind]);
    free(s.times);
    free(s.samples);
    return html_finish_rows(&rows);
}
