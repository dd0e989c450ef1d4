// Chooses the labels of the samples that go to Pyroscope. The server makes a series of each route,
// and stores a sample's trace and span ids with it.
#ifndef CAMEO_REPORT_EXPORT_PYROSCOPE_LABELS_H
#define CAMEO_REPORT_EXPORT_PYROSCOPE_LABELS_H

#include "report/export/pyroscope_job.h"

/// A profile that shares all with `p` but its labels, which are those to send with
/// `event`. `has_room` says whether the series may take one more label.
profile pyroscope_labels_choose(const profile *p, recording_event event, const pyroscope_job *job,
                                bool has_room, pyroscope_losses *losses);

void pyroscope_labels_free(profile *chosen);

#endif
