// Prints a view that analysis.h has completed.
#ifndef CAMEO_CLI_STACKS_FORMATS_H
#define CAMEO_CLI_STACKS_FORMATS_H

#include "cli/stacks/view.h"

#include <stdio.h>

void stacks_write_text(FILE *out, const stacks_view *v, size_t width);

/// docs/profiler/stacks.md has the fields.
void stacks_write_json(FILE *out, const stacks_view *v);

#endif
