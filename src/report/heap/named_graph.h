// The object graph of a heap snapshot, with what names its nodes and references.
#ifndef CAMEO_REPORT_HEAP_NAMED_GRAPH_H
#define CAMEO_REPORT_HEAP_NAMED_GRAPH_H

#include "report/heap/classes.h"
#include "report/heap/roots.h"

typedef struct {
    heap_graph graph; // with no `paths` yet
    class_table classes;
    heap_roots roots;
    uint32_t *class_of; // for each node; 0 for a root
    uint16_t *slots;    // for each reference
} named_graph;

#endif
