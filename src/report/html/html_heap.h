// What the page of a heap snapshot, or of two, has besides its stacks. viewer/heap.js describes the
// JSON.
#ifndef CAMEO_REPORT_HTML_HTML_HEAP_H
#define CAMEO_REPORT_HTML_HTML_HEAP_H

#include "report/heap/comparison.h"
#include "report/html/html_page.h"

/// Elements of "facts": the pause, and the size of each generation.
void html_write_heap_facts(json *j, const profile *p);

/// Writes "heap". With `before`, which is by type, it is that of a comparison.
void html_write_heap_types(json *j, const profile_heap *heap, const heap_amount *before);

/// Writes "methods", and gives a stack for each path, with a row for each side. A comparison knows
/// an object again on another way from its root, which the stacks of the two profiles do not.
void html_write_heap_changes(json *j, const heap_comparison *c, html_stacks *stacks,
                             html_rows *rows);

#endif
