// Hooks for the allocator.
#ifndef CAMEO_AGENT_NATIVEMEM_HOOKS_H
#define CAMEO_AGENT_NATIVEMEM_HOOKS_H

#include "util/bytes.h"

#endif
