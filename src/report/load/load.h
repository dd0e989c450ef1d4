// Builds a profile from the bytes of a recording. profile_load is the way in.
#ifndef CAMEO_REPORT_LOAD_LOAD_H
#define CAMEO_REPORT_LOAD_LOAD_H

#include "report/model/profile.h"

/// `recording` is RECORDING_READABLE; past its header it may hold anything.
profile *profile_from_bytes(recording_bytes recording, const char *path,
                            const profile_options *options);

/// Drops what the filter does not keep, then sets the totals and the samples of `live`.
void profile_apply_filter(profile *p, const profile_filter *filter);

#endif
