// Figures of the process.
#ifndef CAMEO_AGENT_COUNTERS_PROCESS_H
#define CAMEO_AGENT_COUNTERS_PROCESS_H

#include "util/bytes.h"

#endif
