// Joins samples and pauses to the requests that they belong to.
#ifndef CAMEO_REPORT_MODEL_REQUEST_JOIN_H
#define CAMEO_REPORT_MODEL_REQUEST_JOIN_H

#include "report/model/profile.h"

/// Fills the rest of `p->requests` from its items. Comes before the filter, so that a request is
/// explained by all its samples.
void requests_join(profile *p);

#endif
