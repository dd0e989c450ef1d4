// Keeps the number of series, and of samples that their ids keep apart, within limits.
#include "report/export/pyroscope_labels.h"

#include "util/command/memory.h"
#include "util/command/text_pool.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t set;
    uint64_t value, samples;
} set_total;

static int by_falling_value(const void *left, const void *right)
{
    const set_total *a = left, *b = right;
    return a->value != b->value ? COMPARE(b->value, a->value) : COMPARE(a->set, b->set);
}

static set_total *rank_sets(const profile *p, const profile_event *event)
{
    set_total *totals = memory_new(p->label_set_count, sizeof *totals);
    for (uint32_t i = 0; i < p->label_set_count; i++)
        totals[i].set = i;
    for (size_t i = 0; i < event->sample_count; i++) {
        totals[event->samples[i].labels].value += event->samples[i].value;
        totals[event->samples[i].labels].samples++;
    }
    memory_sort(totals, p->label_set_count, sizeof *totals, by_falling_value);
    return totals;
}

/// NULL if the set has none, or the user has given a label of that name.
static const char *find_label(const profile *p, uint32_t set, const pyroscope_job *job,
                              const char *key)
{
    for (size_t i = 0; i < job->label_count; i++)
        if (strcmp(job->labels[i].name, key) == 0)
            return NULL;
    const char *text = profile_find_label(p, &p->label_sets[set], key);
    return text && *text ? text : NULL;
}

static const char *if_id(const char *text, size_t digits)
{
    return text && strspn(text, "0123456789abcdef") == digits && !text[digits] ? text : NULL;
}

static bool admit_route(pyroscope_routes *routes, const char *route)
{
    for (size_t i = 0; i < routes->count; i++)
        if (strcmp(routes->names[i], route) == 0)
            return true;
    if (routes->count == PYROSCOPE_MAX_ROUTES || strlen(route) > PYROSCOPE_MAX_LABEL_VALUE)
        return false;
    routes->names[routes->count++] = text_intern(routes->text, route);
    return true;
}

static void add_label(profile *chosen, profile_label_set *set, const char *key, const char *text)
{
    if (!text)
        return;
    APPEND(chosen->other_labels, chosen->other_label_count, (profile_label){key, .text = text});
    set->count++;
}

profile pyroscope_labels_choose(const profile *p, recording_event event, const pyroscope_job *job,
                                bool has_room, pyroscope_losses *losses)
{
    profile chosen = *p;
    chosen.label_sets = memory_new(p->label_set_count, sizeof *chosen.label_sets);
    chosen.other_labels = NULL;
    chosen.other_label_count = 0;
    set_total *totals = rank_sets(p, &p->events[event]);
    // A snapshot must fit one profile, and is not of any one span's time.
    bool has_ids = !recording_events[event].has_snapshots;
    uint64_t identified = 0;
    for (const set_total *it = totals; it < totals + p->label_set_count; it++) {
        profile_label_set *set = &chosen.label_sets[it->set];
        *set = (profile_label_set){.first_other = (uint32_t)chosen.other_label_count, .count = 1};
        if (!it->samples)
            continue;
        const char *route = find_label(p, it->set, job, RECORDING_LABEL_ROUTE);
        if (route && (!has_room || !admit_route(job->routes, route))) {
            *(has_room ? &losses->other_routes : &losses->unrouted) += it->samples;
            route = has_room ? PYROSCOPE_OTHER_ROUTES : NULL;
        }
        add_label(&chosen, set, RECORDING_LABEL_ROUTE, route);

        const char *trace = if_id(find_label(p, it->set, job, RECORDING_LABEL_TRACE_ID), 32);
        const char *span = if_id(find_label(p, it->set, job, RECORDING_LABEL_SPAN_ID), 16);
        if (!has_ids || (!trace && !span))
            continue;
        if (identified >= PYROSCOPE_MAX_IDENTIFIED) {
            losses->unidentified += it->samples;
            continue;
        }
        identified += it->samples;
        add_label(&chosen, set, RECORDING_LABEL_TRACE_ID, trace);
        add_label(&chosen, set, RECORDING_LABEL_SPAN_ID, span);
    }
    free(totals);
    return chosen;
}

void pyroscope_labels_free(profile *chosen)
{
    free(chosen->label_sets);
    free(chosen->other_labels);
}
