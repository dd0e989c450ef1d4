// Finds what is wrong in a view, and groups and orders its threads and chains.
#ifndef CAMEO_CLI_STACKS_ANALYSIS_H
#define CAMEO_CLI_STACKS_ANALYSIS_H

#include "cli/stacks/view.h"

/// Call it once, when the view has all its threads.
void stacks_analyse(stacks_view *v);

/// Gives the threads of one list equal keys; or 0, to leave one out.
typedef uint64_t stacks_key(const stacks_view *v, const stacks_thread *t);

/// The lists, the longest first.
stacks_list *stacks_partition(const stacks_view *v, stacks_key *key, size_t *count);
void stacks_free_lists(stacks_list *lists, size_t count);

/// Equal for threads that do the same, and are equally worth showing, whatever their stacks.
stacks_key stacks_activity_key;

/// Adds a part to a key, which starts as 0.
uint64_t stacks_key_add(uint64_t key, uint64_t part);

#endif
