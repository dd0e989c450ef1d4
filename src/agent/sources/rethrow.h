// Tells an exception's first throw from its later ones, for which the runtime raises the same
// event: at each `await` that it passes, and at ExceptionDispatchInfo.Throw.
#ifndef CAMEO_AGENT_SOURCES_RETHROW_H
#define CAMEO_AGENT_SOURCES_RETHROW_H

#include "agent/base/payload.h"

typedef enum {
    RETHROW_NO,
    RETHROW_YES,
    RETHROW_UNKNOWN, ///< This runtime's private records are not as expected.
} rethrow_answer;

/// Call it in the event's callback.
rethrow_answer rethrow_check(cameo_scope *s, const clr_exception *thrown);

#endif
