// The counters, for the page. viewer/counters.js describes the JSON.
#ifndef CAMEO_REPORT_HTML_HTML_COUNTERS_H
#define CAMEO_REPORT_HTML_HTML_COUNTERS_H

#include "report/html/html_rows.h"

/// Writes the member "counters", with at most one point of each series for each bucket.
void html_write_counters(json *j, const profile *p, html_buckets buckets);

#endif
