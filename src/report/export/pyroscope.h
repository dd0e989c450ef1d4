// Turns a profile into the bodies of requests to Grafana Pyroscope's push endpoint.
#ifndef CAMEO_REPORT_EXPORT_PYROSCOPE_H
#define CAMEO_REPORT_EXPORT_PYROSCOPE_H

#include "report/export/pyroscope_job.h"

#define PYROSCOPE_PATH "/push.v1.PusherService/Push"

/// Makes one request or more, each with one profile, for each event that has samples.
pyroscope_losses pyroscope_encode(const profile *p, const pyroscope_job *job);

/// Makes requests that together stand for `request` and keep to the job's `part_bytes`. They have
/// its labels, not the job's. `*unused_time`, which starts at 0 and is kept between calls, gives
/// each a date of its own.
pyroscope_losses pyroscope_shrink(const pyroscope_request *request, const pyroscope_job *job,
                                  uint64_t *unused_time);

#endif
