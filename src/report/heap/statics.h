// Makes one reference of a static field, which a snapshot has twice: as a root, and as an element
// of the array in which the runtime keeps it.
#ifndef CAMEO_REPORT_HEAP_STATICS_H
#define CAMEO_REPORT_HEAP_STATICS_H

#include "report/heap/address_index.h"
#include "report/heap/named_graph.h"

/// The graph has all of its references. Those that are dropped come to refer to node 0.
void heap_statics_link(named_graph *named, const heap_recorded *recorded, address_index *index);

#endif
