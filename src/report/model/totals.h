// Adds up one event's samples: by stack, by function, and as a tree of functions.
#ifndef CAMEO_REPORT_MODEL_TOTALS_H
#define CAMEO_REPORT_MODEL_TOTALS_H

#include "report/model/profile.h"

/// For each stack, the value of the samples that end there. The caller frees it.
uint64_t *totals_by_stack(const profile *p, recording_event event);

typedef struct {
    uint32_t function;
    bool inlined;         // wherever it was sampled
    uint64_t self, total; // a recursive function counts once for each sample
    uint64_t self_count;  // the `count` of the samples that end in it
} function_total;

/// The functions that have samples, by falling self, then total, then name. The caller frees them.
function_total *totals_by_function(const profile *p, recording_event event, size_t *count);

/// Stacks with their lines merged. Node 0 is the root, and a parent comes before its children.
typedef struct {
    uint32_t function;
    uint32_t parent, first_child, next_sibling; // 0 for none; siblings go by falling total
    uint64_t self, total;
    bool inlined; // wherever it was sampled
} call_node;

/// The tree of the stacks that have samples. The caller frees it.
call_node *totals_as_tree(const profile *p, recording_event event, size_t *count);

/// Depth first from node 0: the node after `node`, passing over its children unless `descend`, or 0
/// at the end. Keeps `*depth` in step.
uint32_t totals_next_node(const call_node *nodes, uint32_t node, bool descend, size_t *depth);

#endif
