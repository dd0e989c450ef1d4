// Adds the threads that the agent did not report to a view, as /proc shows them.
#ifndef CAMEO_CLI_STACKS_OUTSIDE_H
#define CAMEO_CLI_STACKS_OUTSIDE_H

#include "cli/stacks/view.h"

void stacks_add_from_outside(stacks_view *v);

#endif
