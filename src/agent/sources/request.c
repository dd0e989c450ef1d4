// The `request` event.
#include "agent/sources/source.h"

const agent_source request_source = {.state_size = 1};
