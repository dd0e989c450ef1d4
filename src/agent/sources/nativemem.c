// The `nativemem` event.
#include "agent/sources/source.h"

const agent_source nativemem_source = {0};
