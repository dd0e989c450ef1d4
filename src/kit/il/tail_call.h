// Moves an explicit tail call out of a try block, where the runtime forbids one.
#ifndef KIT_IL_TAIL_CALL_H
#define KIT_IL_TAIL_CALL_H

#include "kit/il/il.h"

// Locals that hold what a call takes from the stack, the deepest value first.
typedef struct {
    uint32_t first, count;
} il_spill;

// Adds a local for each value that `call` takes. False, adding none, if the module's metadata does
// not give all their types.
bool cameo__il_add_spill(cameo_il *il, const cameo_il_instruction *call, il_spill *spill);

#endif
