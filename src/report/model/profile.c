// Makes and frees a profile.
#include "report/model/profile.h"

#include "util/command/memory.h"
#include "util/command/text_pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool report_fail(report_error *error, const char *fix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    error->fix = fix;
    return false;
}

profile *profile_new(const char *path)
{
    profile *p = memory_new(1, sizeof *p);
    p->text = text_pool_new();
    p->path = text_safe(p->text, path);
    p->process =
        (recording_process){.command = "", .runtime = "", .arch = "", .host = "", .agent = ""};
    for (recording_event event = 0; event < RECORDING_EVENT_COUNT; event++)
        p->events[event] =
            (profile_event){recording_events[event].name, recording_events[event].unit, .how = ""};
    return p;
}

void profile_free(profile *p)
{
    if (!p)
        return;
    for (profile_event *e = p->events; e < p->events + RECORDING_EVENT_COUNT; e++) {
        for (size_t i = 0; i < e->snapshot_count; i++)
            free(e->snapshots[i].samples);
        if (!e->snapshot_count)
            free(e->samples);
        free(e->snapshots);
    }
    free(p->spans);
    free(p->counters);
    heap_free(&p->heap);
    free(p->requests.items);
    free(p->requests.sampled);
    free(p->requests.shares);
    free(p->requests.places);
    free(p->stacks);
    free(p->frames);
    free(p->functions);
    free(p->mappings);
    free(p->threads);
    free(p->label_sets);
    free(p->other_labels);
    free(p->losses);
    free(p->notes);
    free((void *)p->warnings);
    free(p->found_symbols);
    free(p->found_lines);
    for (size_t i = 0; i < p->document_count; i++)
        free((void *)p->documents[i].embedded.data);
    free(p->documents);
    text_pool_free(p->text);
    free(p);
}

const char *profile_find_label(const profile *p, const profile_label_set *set, const char *key)
{
    for (size_t i = 1; i < set->count; i++) {
        profile_label label = profile_label_at(p, set, i);
        if (strcmp(label.key, key) == 0)
            return label.text;
    }
    return NULL;
}

profile_chain_counts profile_count_chains(const profile *p, recording_event event)
{
    const profile_event *e = &p->events[event];
    profile_chain_counts counts = {0};
    for (size_t i = 0; i < e->sample_count; i++) {
        if (e->samples[i].chain == PROFILE_CHAIN_FOLLOWED)
            counts.followed += profile_samples_in(event, &e->samples[i]);
        else if (e->samples[i].chain == PROFILE_CHAIN_BROKEN)
            counts.broken += profile_samples_in(event, &e->samples[i]);
    }
    return counts;
}

uint64_t profile_pause_time(const profile *p)
{
    uint64_t pause = 0;
    for (size_t i = 0; i < p->span_count; i++)
        pause += p->spans[i].kind == RECORDING_SPAN_PAUSE ? p->spans[i].duration : 0;
    return pause;
}

recording_event profile_default_event(const profile *p)
{
    RECORDING_FOR_EACH_EVENT (event)
        if (p->events[event].recorded)
            return event;
    return RECORDING_EVENT_CPU;
}
