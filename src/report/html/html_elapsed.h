// The elapsed time of single requests, as rows for one flame graph.
#ifndef CAMEO_REPORT_HTML_HTML_ELAPSED_H
#define CAMEO_REPORT_HTML_HTML_ELAPSED_H

#include "report/html/html_requests.h"
#include "report/html/html_rows.h"

/// The rows of each listed request add up to its length. Time that has no stack, such as a pause,
/// has stack 0 and its request_kind as its part.
html_rows html_sum_elapsed(const profile *p, const html_requests *requests,
                           const html_groups *groups, html_buckets buckets);

#endif
