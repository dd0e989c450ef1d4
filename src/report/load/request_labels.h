// Completes the labels of samples from the records of their requests.
#ifndef CAMEO_REPORT_LOAD_REQUEST_LABELS_H
#define CAMEO_REPORT_LOAD_REQUEST_LABELS_H

#include "report/model/profile.h"

/// Gives each sample of a recorded request that request's route, since the sample may have been
/// taken before routing; and its trace id, if the sample has none.
void request_labels_complete(profile *p);

#endif
