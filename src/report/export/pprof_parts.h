// The pprof format for a server, which limits what one profile may hold.
#ifndef CAMEO_REPORT_EXPORT_PPROF_PARTS_H
#define CAMEO_REPORT_EXPORT_PPROF_PARTS_H

#include "report/model/profile.h"
#include "util/command/protobuf.h"

/// Each part is dated this much after the one before, so that none is taken for a copy of another.
#define PPROF_PART_DELAY_NS UINT64_C(1000000)

typedef struct {
    size_t bytes, samples; // in a part
    size_t depth;          // of a stack, which past it loses its root's end
} pprof_limits;

/// `part` is a whole profile, not compressed, and lasts for the call.
typedef void pprof_part_handler(void *context, const protobuf *part);

/// Hands over the event's samples, summed over their threads, in as many parts as it takes. The
/// parts have no comments. Returns the number of stacks too large for any part.
size_t pprof_split(const profile *p, recording_event event, const pprof_limits *limits,
                   pprof_part_handler *handle, void *context);

/// The same in one part, for a snapshot: a server would average its parts, not add them. If it does
/// not fit, the stacks of least value keep only their leaf's end, so the total stays exact. Returns
/// the number of those.
size_t pprof_fit(const profile *p, recording_event event, const pprof_limits *limits,
                 pprof_part_handler *handle, void *context);

/// Reads a part of `event` back, so that it can be made smaller. Unused mappings are left out.
/// Steps over what it does not understand.
profile *pprof_read_part(byte_range part, recording_event event);

#endif
