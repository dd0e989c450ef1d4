// Gives a label set a new range of labels where its request's record says more than it does.
#include "report/load/request_labels.h"

#include "util/command/map.h"
#include "util/command/memory.h"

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
