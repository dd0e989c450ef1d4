// Prints a stack briefly, a frame on each line.
#ifndef CAMEO_CLI_STACKS_STACK_TEXT_H
#define CAMEO_CLI_STACKS_STACK_TEXT_H

#include "cli/stacks/view.h"

#include <stdio.h>

/// `site` is as in stacks_thread.
void stacks_write_stack(FILE *out, const stacks_view *v, uint32_t newest, uint32_t site);

/// The thread's stack with only the outermost frame of a wait that is known.
uint32_t stacks_skip_wait(const stacks_view *v, const stacks_thread *t);

/// Equal for stacks that differ only in frames that may be folded. Never 0.
uint64_t stacks_shown_key(const stacks_view *v, uint32_t newest, uint32_t site);

#endif
