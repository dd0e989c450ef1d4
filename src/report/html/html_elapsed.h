// The elapsed time of single requests, as rows for one flame graph.
#ifndef CAMEO_REPORT_HTML_HTML_ELAPSED_H
#define CAMEO_REPORT_HTML_HTML_ELAPSED_H

#include "report/html/html_requests.h"
#include "report/html/html_rows.h"

/// The rows of each listed request add up to its length. A row whose stack does not show its kind
/// of time has one more than that request_kind as its part. Time in no sample has stack 0.
html_rows html_sum_elapsed(const profile *p, const html_requests *requests,
                           const html_groups *groups, html_buckets buckets);

#endif
