// Joins samples and pauses to the requests that they belong to.
#ifndef CAMEO_REPORT_MODEL_REQUEST_JOIN_H
#define CAMEO_REPORT_MODEL_REQUEST_JOIN_H

#include "report/model/profile.h"

/// Fills the rest of `p->requests` from its items. Comes before the filter, so that a request is
/// explained by all its samples.
void requests_join(profile *p);

/// What a sample of `cpu`, `wall` or `await` found its request doing. REQUEST_RUNNABLE is a running
/// thread in `wall`, of whose time only what `cpu` lacks is of that kind.
request_kind request_kind_of(const profile *p, recording_event event, const profile_sample *sample);

#endif
