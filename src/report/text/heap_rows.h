// Prints the paths of a heap snapshot in a table's last column.
#ifndef CAMEO_REPORT_TEXT_HEAP_ROWS_H
#define CAMEO_REPORT_TEXT_HEAP_ROWS_H

#include "report/heap/retainers.h"

#include <stdio.h>

// The cursor is at `column`, where further lines start too. Each ends its last line.

/// From the root or, if that is far, from the holder and then the root; then what else holds it.
void report_write_retainer(FILE *out, const profile_heap *heap, const heap_retainer *retainer,
                           int column);

/// A whole path, and what else holds `shared`, a path on it, unless that is 0.
void report_write_heap_path(FILE *out, const profile_heap *heap, uint32_t path, uint32_t shared,
                            int column);

/// A type's name, with no namespaces if it is too long for the line.
void report_write_heap_type(FILE *out, const heap_type *type, int column);

#endif
