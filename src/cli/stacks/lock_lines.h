// Finds the line of a `lock` statement on a System.Threading.Lock, which the C# compiler leaves out
// of the PDB, so that its code seems to be the end of the statement before.
#ifndef CAMEO_CLI_STACKS_LOCK_LINES_H
#define CAMEO_CLI_STACKS_LOCK_LINES_H

#include "cli/stacks/view.h"

/// Corrects the frames that wait there. Afterwards, see stacks_is_before_line.
void stacks_find_lock_lines(stacks_view *v);

#endif
