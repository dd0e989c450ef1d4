// The profiler behind `cameo record`.
#ifndef CAMEO_AGENT_RECORD_RECORD_H
#define CAMEO_AGENT_RECORD_RECORD_H

#include "ipc/profilers.h"

extern const struct cameo_profiler agent_record_profiler;

#endif
