// Completes the labels of samples from the records of their requests, and drops uncertain ones.
#ifndef CAMEO_REPORT_LOAD_REQUEST_LABELS_H
#define CAMEO_REPORT_LOAD_REQUEST_LABELS_H

#include "report/model/profile.h"

/// Gives each sample of a recorded request that request's route, since the sample may have been
/// taken before routing; and its trace id, if the sample has none.
void request_labels_complete(profile *p);

/// Whether they are of one request, or else of one trace.
bool request_labels_are_of_same_work(const profile *p, const profile_label_set *a,
                                     const profile_label_set *b);

/// Leaves each sample that `is_uncertain` with only its thread.
void request_labels_drop_uncertain(profile *p);

#endif
