// The `await` event.
#include "agent/sources/source.h"

const agent_source await_source = {.state_size = 1};
