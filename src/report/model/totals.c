// Sums samples over the tree of stacks, in time proportional to its size and with no recursion.
#include "report/model/totals.h"

#include "report/model/stack_set.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

uint64_t *totals_by_stack(const profile *p, recording_event event)
{
    uint64_t *values = memory_new(p->stack_count, sizeof *values);
    const profile_event *e = &p->events[event];
    for (size_t i = 0; i < e->sample_count; i++)
        values[e->samples[i].stack] += e->samples[i].value;
    return values;
}

/// For each stack, the value of the samples in it and under it.
static uint64_t *inclusive_by_stack(const profile *p, recording_event event)
{
    uint64_t *values = totals_by_stack(p, event);
    for (size_t i = p->stack_count - 1; i > 0; i--)
        values[p->stacks[i].parent] += values[i];
    return values;
}

// Depth first, so that a function's total comes only from its outermost call on each stack.
static void add_totals(const profile *p, recording_event event, function_total *rows)
{
    uint64_t *inclusive = inclusive_by_stack(p, event);
    uint32_t *first_child = memory_new(p->stack_count, sizeof *first_child);
    uint32_t *next_sibling = memory_new(p->stack_count, sizeof *next_sibling);
    for (uint32_t i = (uint32_t)p->stack_count - 1; i > 0; i--) {
        if (inclusive[i]) {
            next_sibling[i] = first_child[p->stacks[i].parent];
            first_child[p->stacks[i].parent] = i;
        }
    }
    uint32_t *open_calls = memory_new(p->function_count, sizeof *open_calls);
    for (uint32_t at = first_child[0]; at;) {
        const profile_frame *frame = &p->frames[p->stacks[at].frame];
        rows[frame->function].inlined &= frame->inlined;
        if (open_calls[frame->function]++ == 0)
            rows[frame->function].total += inclusive[at];
        uint32_t next = first_child[at];
        for (; !next && at; at = p->stacks[at].parent) {
            open_calls[profile_leaf(p, at)]--;
            next = next_sibling[at];
        }
        at = next;
    }
    free(open_calls);
    free(next_sibling);
    free(first_child);
    free(inclusive);
}

typedef struct {
    function_total row;
    const char *name;
} named_total;

static int by_weight(const void *left, const void *right)
{
    const named_total *a = left;
    const named_total *b = right;
    int order = COMPARE(b->row.self, a->row.self);
    if (!order)
        order = COMPARE(b->row.total, a->row.total);
    return order ? order : strcmp(a->name, b->name);
}

function_total *totals_by_function(const profile *p, recording_event event, size_t *count)
{
    function_total *rows = memory_new(p->function_count, sizeof *rows);
    for (uint32_t i = 0; i < p->function_count; i++)
        rows[i] = (function_total){.function = i, .inlined = true};
    const profile_event *e = &p->events[event];
    for (size_t i = 0; i < e->sample_count; i++) {
        function_total *row = &rows[profile_leaf(p, e->samples[i].stack)];
        row->self += e->samples[i].value;
        row->self_count += e->samples[i].count;
    }
    add_totals(p, event, rows);

    named_total *sorted = memory_new(p->function_count, sizeof *sorted);
    *count = 0;
    for (size_t i = 0; i < p->function_count; i++)
        if (rows[i].total)
            sorted[(*count)++] = (named_total){rows[i], p->functions[i].name};
    memory_sort(sorted, *count, sizeof *sorted, by_weight);
    for (size_t i = 0; i < *count; i++)
        rows[i] = sorted[i].row;
    free(sorted);
    return rows;
}

typedef struct {
    uint64_t total;
    uint32_t node;
} sibling;

static int by_rising_total(const void *left, const void *right)
{
    const sibling *a = left;
    const sibling *b = right;
    return a->total != b->total ? COMPARE(a->total, b->total) : COMPARE(b->node, a->node);
}

static void link_children(call_node *nodes, size_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        nodes[i].next_sibling = nodes[nodes[i].parent].first_child;
        nodes[nodes[i].parent].first_child = i;
    }
    sibling *siblings = memory_new(count, sizeof *siblings);
    for (call_node *parent = nodes; parent < nodes + count; parent++) {
        size_t length = 0;
        for (uint32_t child = parent->first_child; child; child = nodes[child].next_sibling)
            siblings[length++] = (sibling){nodes[child].total, child};
        memory_sort(siblings, length, sizeof *siblings, by_rising_total);
        parent->first_child = 0;
        for (size_t i = 0; i < length; i++) {
            nodes[siblings[i].node].next_sibling = parent->first_child;
            parent->first_child = siblings[i].node;
        }
    }
    free(siblings);
}

call_node *totals_as_tree(const profile *p, recording_event event, size_t *count)
{
    uint64_t *inclusive = inclusive_by_stack(p, event);
    uint32_t *node_of = memory_new(p->stack_count, sizeof *node_of);
    stack_set merged = stack_set_new();
    for (uint32_t i = 1; i < p->stack_count; i++)
        if (inclusive[i])
            node_of[i] = stack_set_add(&merged, node_of[p->stacks[i].parent], profile_leaf(p, i));
    free(stack_set_finish(&merged, count));

    call_node *nodes = memory_new(*count, sizeof *nodes);
    nodes[0] = (call_node){.function = PROFILE_NONE, .self = inclusive[0], .total = inclusive[0]};
    for (uint32_t i = 1; i < p->stack_count; i++) {
        if (!node_of[i])
            continue;
        const profile_frame *frame = &p->frames[p->stacks[i].frame];
        call_node *node = &nodes[node_of[i]];
        node->function = frame->function;
        node->parent = node_of[p->stacks[i].parent];
        node->inlined = frame->inlined && (node->inlined || !node->total);
        node->total += inclusive[i];
        node->self += inclusive[i];
        nodes[node->parent].self -= inclusive[i];
    }
    free(node_of);
    free(inclusive);
    link_children(nodes, *count);
    return nodes;
}

uint32_t totals_next_node(const call_node *nodes, uint32_t node, bool descend, size_t *depth)
{
    if (descend && nodes[node].first_child) {
        ++*depth;
        return nodes[node].first_child;
    }
    for (; node && !nodes[node].next_sibling; --*depth)
        node = nodes[node].parent;
    return nodes[node].next_sibling;
}
