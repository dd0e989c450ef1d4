// Joins the routes of two profiles, and estimates how far chance moves their mean lengths.
#include "report/model/request_diff.h"

#include "util/command/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double mean_of(const request_group *g)
{
    return g ? (double)g->mean : 0;
}

static double variance_of_mean(const request_group *g)
{
    if (!g || g->request_count < REQUESTS_MIN_SAMPLES)
        return INFINITY;
    double squares = 0, records = (double)g->request_count;
    for (size_t i = 0; i < g->request_count; i++) {
        double error = ((double)g->requests[i]->duration - mean_of(g)) * g->requests[i]->count;
        squares += error * error;
    }
    return squares / ((double)g->count * (double)g->count) * records / (records - 1);
}

double route_change_percent(const route_change *change)
{
    return 100 * diff_change(change->mean) / fmax(change->mean[DIFF_BEFORE], 1);
}

static int by_route(const void *a, const void *b)
{
    return strcmp(((const request_group *)a)->route, ((const request_group *)b)->route);
}

static double growth(const route_change *c)
{
    return c->mean[DIFF_BEFORE] > 0 && c->mean[DIFF_AFTER] > 0 ? route_change_percent(c)
                                                               : -INFINITY;
}

/// 2 for a change above the noise, 1 for one within it, and 0 if there are too few requests.
static int certainty(const route_change *c)
{
    return isinf(c->noise) ? 0 : 1 + (fabs(diff_change(c->mean)) > c->noise);
}

static int by_growth(const void *left, const void *right)
{
    const route_change *a = left, *b = right;
    int order = certainty(b) - certainty(a);
    order = order ? order : COMPARE(growth(b), growth(a));
    return order ? order : strcmp(a->route, b->route);
}

static void add_route(request_diff *d, const char *route, const request_group *before,
                      const request_group *after)
{
    APPEND(d->routes, d->route_count,
           (route_change){route,
                          {before, after},
                          {mean_of(before), mean_of(after)},
                          DIFF_SIGMAS * sqrt(variance_of_mean(before) + variance_of_mean(after))});
}

request_diff request_diff_compare(const diff *d)
{
    request_diff result = {0};
    for (int side = 0; side < DIFF_SIDES; side++) {
        request_table *t = &result.tables[side];
        *t = requests_by_route(d->sides[side].p);
        memory_sort(t->routes, t->route_count, sizeof *t->routes, by_route);
    }
    const request_table *before = &result.tables[DIFF_BEFORE], *after = &result.tables[DIFF_AFTER];
    for (size_t b = 0, a = 0; b < before->route_count || a < after->route_count;) {
        int order = b == before->route_count  ? 1
                    : a == after->route_count ? -1
                                              : by_route(&before->routes[b], &after->routes[a]);
        const char *route = order <= 0 ? before->routes[b].route : after->routes[a].route;
        add_route(&result, route, order <= 0 ? &before->routes[b++] : NULL,
                  order >= 0 ? &after->routes[a++] : NULL);
    }
    memory_sort(result.routes, result.route_count, sizeof *result.routes, by_growth);
    return result;
}

void request_diff_free(request_diff *d)
{
    request_table_free(&d->tables[DIFF_BEFORE]);
    request_table_free(&d->tables[DIFF_AFTER]);
    free(d->routes);
}
