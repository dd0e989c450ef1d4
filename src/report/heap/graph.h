// The object graph of a heap snapshot.
#ifndef CAMEO_REPORT_HEAP_GRAPH_H
#define CAMEO_REPORT_HEAP_GRAPH_H

#include "util/bytes.h"

#endif
