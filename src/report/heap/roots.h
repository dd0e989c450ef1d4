// Gathers a snapshot's recorded roots under their names, such as `static Shop.Cache.items`.
#ifndef CAMEO_REPORT_HEAP_ROOTS_H
#define CAMEO_REPORT_HEAP_ROOTS_H

#include "report/heap/recorded.h"
#include "report/model/catalog.h"
#include "report/model/profile.h"

typedef struct {
    const char *name;
    bool is_own;
    unsigned rank; // an object is shown under a root of the lowest rank that reaches it
    bool is_stack;
} heap_root;

typedef struct {
    heap_root *items; // by rank; the last is for objects that no recorded root reaches
    size_t count;
    uint32_t *of_record; // for each recorded root; PROFILE_NONE for a dependent handle
} heap_roots;

heap_roots heap_roots_new(profile *p, const heap_recorded *recorded, const catalog *strings,
                          bool raw_names);

void heap_roots_free(heap_roots *roots);

#endif
