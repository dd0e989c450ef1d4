// Prints what is wrong in a view, the worst first, in a few lines each.
#ifndef CAMEO_CLI_STACKS_FINDINGS_H
#define CAMEO_CLI_STACKS_FINDINGS_H

#include "cli/stacks/view.h"

#include <stdio.h>

void stacks_write_findings(FILE *out, const stacks_view *v);

#endif
