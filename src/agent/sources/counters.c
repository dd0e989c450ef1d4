// The `counters` event.
#include "agent/sources/source.h"

const agent_source counters_source = {0};
