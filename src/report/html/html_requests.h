// The page's figures for each route, and the requests that it lists and can show alone.
#ifndef CAMEO_REPORT_HTML_HTML_REQUESTS_H
#define CAMEO_REPORT_HTML_HTML_REQUESTS_H

#include "report/model/requests.h"
#include "util/command/json.h"

typedef struct {
    request_table table;
    const profile_request **listed; // longest first
    request_time *times;            // of each of those
    size_t count;
} html_requests;

/// `bucket_width` tells how many rows a request will take.
html_requests html_choose_requests(const profile *p, uint64_t bucket_width);

/// Writes the member "requests".
void html_write_requests(json *j, const profile *p, const html_requests *requests);

void html_free_requests(html_requests *requests);

#endif
