// Names the place of a sample: the program's own frame, its caller, and the library's method.
#ifndef CAMEO_REPORT_MODEL_REQUEST_PLACES_H
#define CAMEO_REPORT_MODEL_REQUEST_PLACES_H

#include "report/model/profile.h"
#include "util/command/map.h"

typedef struct {
    profile *p;
    uint32_t *sites, *callers;
    index_map by_stack, by_fields;
    index_map lock_by_site; // the kind of wait that the `lock` event saw at a frame
} request_places;

request_places request_places_new(profile *p);
void request_places_free(request_places *places);

/// An index into the profile's request places, which it adds to.
uint32_t request_places_find(request_places *places, request_kind kind, uint32_t stack);

#endif
