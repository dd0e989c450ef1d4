// Repairs an inline tree from the IL of its methods, while they are alive. Calls the runtime
// through the kit. The runtime's data has four gaps:
//
// - .NET 8 loses the links to a method's earlier inlinees once it has given up on a later one.
// - .NET 10 leaves the IL offset of each inlined call uninitialised.
// - The code of an inlinee's `return` expression, which may be all of it, counts as its caller's.
// - The rest of the caller's statement counts as the inlinee's last.
#ifndef CAMEO_AGENT_CODE_INLINE_REPAIR_H
#define CAMEO_AGENT_CODE_INLINE_REPAIR_H

#include "agent/code/inline_tree.h"

#include <cameo.h>

/// Afterwards every inlinee has a parent. `function` is the body's own, or 0 for a dynamic method.
void inline_repair_tree(cameo_scope *s, inline_tree *tree, uintptr_t function);

#endif
