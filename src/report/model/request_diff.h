// Compares the routes of two profiles by what one request takes. Their totals say little, since
// they grow with the load, and stay the same when clients wait for each answer.
#ifndef CAMEO_REPORT_MODEL_REQUEST_DIFF_H
#define CAMEO_REPORT_MODEL_REQUEST_DIFF_H

#include "report/model/diff.h"
#include "report/model/requests.h"

typedef struct {
    const char *route;
    const request_group *sides[DIFF_SIDES]; // NULL where it has no request
    double mean[DIFF_SIDES];                // length; 0 where it has no whole request
    double noise; // the largest change of the mean that chance explains; infinite with few requests
} route_change;

typedef struct {
    request_table tables[DIFF_SIDES];
    route_change *routes; // sure changes first, and each kind by falling growth in percent
    size_t route_count;
} request_diff;

request_diff request_diff_compare(const diff *d);
void request_diff_free(request_diff *d);

/// Of the mean before. The route is on both sides.
double route_change_percent(const route_change *change);

#endif
