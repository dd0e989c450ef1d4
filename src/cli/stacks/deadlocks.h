// Finds the deadlocks among a view's threads, and the threads that wait behind them.
#ifndef CAMEO_CLI_STACKS_DEADLOCKS_H
#define CAMEO_CLI_STACKS_DEADLOCKS_H

#include "cli/stacks/view.h"

/// Only confirmed threads can be in one. Those that no time-out will end come first, and of those
/// the ones with the most threads behind them.
void stacks_find_deadlocks(stacks_view *v);

#endif
