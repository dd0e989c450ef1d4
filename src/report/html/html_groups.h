// What the page knows of samples' labels: every route, and as many traces as keep it small. The
// samples of one route, trace and request are a group.
#ifndef CAMEO_REPORT_HTML_HTML_GROUPS_H
#define CAMEO_REPORT_HTML_HTML_GROUPS_H

#include "report/html/html_requests.h"
#include "util/command/map.h"

/// Each counts from 1, and is 0 for none, or for one that the page does not hold.
typedef struct {
    uint32_t route, trace, request;
} html_group;

typedef struct {
    const char **texts; // of the profile; the first has the number 1
    size_t count;
    index_map numbers;
} html_texts;

typedef struct {
    html_texts routes, traces;
    size_t trace_count; // with those that the page does not hold
    html_group *groups; // the first is all zero
    size_t count;
    uint32_t *of_label_set;
} html_groups;

/// The listed requests keep their samples apart, and their traces. `bucket_width` tells how many
/// rows a wait will take.
html_groups html_choose_groups(const profile *p, const html_requests *requests,
                               uint64_t bucket_width);

/// Writes "routes", "traces", "traceCount" and "groups".
void html_write_groups(json *j, const html_groups *groups);

void html_free_groups(html_groups *groups);

#endif
