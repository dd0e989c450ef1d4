// The frames by which the runtime reports an event, which are no part of its cause.
#ifndef CAMEO_REPORT_MODEL_TRIM_RUNTIME_FRAMES_H
#define CAMEO_REPORT_MODEL_TRIM_RUNTIME_FRAMES_H

#include "report/model/profile.h"

/// `stack` less the frames at its leaf by which the runtime raises an exception or an event.
uint32_t trim_runtime_frames(const profile *p, const profile_stack *stacks, uint32_t stack);

#endif
