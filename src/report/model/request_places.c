// Interns the places of stacks.
#include "report/model/request_places.h"

#include "report/model/sites.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>

request_places request_places_new(profile *p)
{
    request_places places = {p, .sites = sites_by_stack(p)};
    places.callers = sites_callers(p, places.sites);
    const profile_event *locks = &p->events[RECORDING_EVENT_LOCK];
    for (size_t i = 0; i < locks->sample_count; i++) {
        uint32_t stack = profile_logical_stack(p, &locks->samples[i]),
                 leaf = profile_leaf(p, stack);
        if (places.sites[stack] && p->functions[leaf].kind == PROFILE_LEAF)
            map_set(&places.lock_by_site, p->stacks[places.sites[stack]].frame, leaf);
    }
    return places;
}

void request_places_free(request_places *places)
{
    free(places->sites);
    free(places->callers);
    map_free(&places->by_stack);
    map_free(&places->by_fields);
    map_free(&places->lock_by_site);
}

// The first managed frame under the site. `lock` may have none, since it is the runtime's own code.
static uint32_t find_call(const request_places *places, request_kind kind, uint32_t stack)
{
    const profile *p = places->p;
    uint32_t site = places->sites[stack], managed = PROFILE_NONE, native = PROFILE_NONE;
    for (; stack != site; stack = p->stacks[stack].parent) {
        uint32_t function = profile_leaf(p, stack);
        if (p->functions[function].kind == PROFILE_MANAGED &&
            !str_starts_with(p->functions[function].name, "IL_STUB_"))
            managed = function;
        else if (p->functions[function].kind == PROFILE_NATIVE)
            native = function;
    }
    if (managed != PROFILE_NONE)
        return managed;
    uint32_t lock = map_get(&places->lock_by_site, p->stacks[site].frame);
    return kind == REQUEST_BLOCKED && lock != MAP_ABSENT ? lock : native;
}

static uint32_t intern(request_places *places, request_place place)
{
    profile_requests *r = &places->p->requests;
    uint64_t key = map_hash(map_pair(place.site, place.caller)) ^ map_pair(place.call, place.kind);
    for (;; key++) {
        uint32_t index = map_intern(&places->by_fields, key, (uint32_t)r->place_count);
        if (index == r->place_count)
            APPEND(r->places, r->place_count, place);
        const request_place *known = &r->places[index];
        if (known->kind == place.kind && known->site == place.site &&
            known->caller == place.caller && known->call == place.call)
            return index;
    }
}

uint32_t request_places_find(request_places *places, request_kind kind, uint32_t stack)
{
    uint32_t index = map_get(&places->by_stack, map_pair(kind, stack));
    if (index == MAP_ABSENT) {
        uint32_t site = places->sites[stack];
        index = intern(places, (request_place){kind, places->p->stacks[site].frame,
                                               places->p->stacks[places->callers[site]].frame,
                                               find_call(places, kind, stack)});
        map_set(&places->by_stack, map_pair(kind, stack), index);
    }
    return index;
}
