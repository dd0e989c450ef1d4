// Gives a label set a new range of labels where its request's record says more than it does, and a
// sample its thread's bare set where its own may be another request's.
#include "report/load/request_labels.h"

#include "util/command/map.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

static void set_label(profile *p, profile_label_set *set, const char *key, const char *text)
{
    profile_label_set old = *set; // whose range other sets may share
    set->first_other = (uint32_t)p->other_label_count;
    APPEND(p->other_labels, p->other_label_count, (profile_label){key, .text = text});
    for (size_t i = 1; i < old.count; i++) {
        profile_label label = profile_label_at(p, &old, i);
        if (strcmp(label.key, key) != 0)
            APPEND(p->other_labels, p->other_label_count, label);
    }
    set->count = (uint32_t)p->other_label_count - set->first_other + 1;
}

void request_labels_complete(profile *p)
{
    index_map request_by_id = {0};
    for (uint32_t i = 0; i < p->requests.count; i++)
        map_set(&request_by_id, p->requests.items[i].id, i);
    for (size_t i = 0; p->requests.count && i < p->label_set_count; i++) {
        profile_label_set *set = &p->label_sets[i];
        uint32_t index = set->request ? map_get(&request_by_id, set->request) : MAP_ABSENT;
        if (index == MAP_ABSENT)
            continue;
        const profile_request *request = &p->requests.items[index];
        if (*request->trace_id && !profile_find_label(p, set, RECORDING_LABEL_TRACE_ID))
            set_label(p, set, RECORDING_LABEL_TRACE_ID, request->trace_id);
        if (profile_find_label(p, set, RECORDING_LABEL_ROUTE) != request->route)
            set_label(p, set, RECORDING_LABEL_ROUTE, request->route);
    }
    map_free(&request_by_id);
}

bool request_labels_are_of_same_work(const profile *p, const profile_label_set *a,
                                     const profile_label_set *b)
{
    if (a->request || b->request)
        return a->request == b->request;
    const char *first = profile_find_label(p, a, RECORDING_LABEL_TRACE_ID);
    const char *second = profile_find_label(p, b, RECORDING_LABEL_TRACE_ID);
    return first && second && strcmp(first, second) == 0;
}

void request_labels_drop_uncertain(profile *p)
{
    uint32_t *alone = memory_new(p->thread_count, sizeof *alone);
    for (uint32_t i = (uint32_t)p->label_set_count; i-- > 0;) // a thread's first holds it alone
        alone[p->label_sets[i].thread] = i;
    const profile_event *wall = &p->events[RECORDING_EVENT_WALL];
    for (size_t i = 0; i < wall->sample_count; i++) {
        if (wall->samples[i].is_uncertain)
            wall->samples[i].labels = alone[p->label_sets[wall->samples[i].labels].thread];
    }
    free(alone);
}
