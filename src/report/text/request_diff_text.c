// A comparison of requests as text: each route's figures before and after.
#include "report/text/formats.h"

#include "report/model/request_diff.h"
#include "report/text/requests.h"

#include <math.h>

static void write_side(FILE *out, const route_change *c, int side)
{
    const request_group *g = c->sides[side];
    if (!g || !g->count)
        return;
    fprintf(out, "  %-6s %9s %7s %9s %9s %9s %9s %10s\n", side == DIFF_BEFORE ? "before" : "after",
            units_format(UNIT_COUNT, g->count).text, units_format(UNIT_COUNT, g->errors).text,
            units_format(UNIT_NANOSECONDS, diff_round(c->mean[side])).text,
            units_format(UNIT_NANOSECONDS, g->p50).text,
            units_format(UNIT_NANOSECONDS, g->p99).text,
            report_format_each(UNIT_NANOSECONDS, g->cpu, g->count).text,
            report_format_each(UNIT_BYTES, g->alloc, g->count).text);
}

static void write_route(FILE *out, const route_change *c)
{
    double change = diff_change(c->mean);
    if (!c->sides[DIFF_BEFORE] || !c->sides[DIFF_AFTER])
        fprintf(out, "%s: only %s\n", c->route, c->sides[DIFF_BEFORE] ? "before" : "after");
    else if (!c->sides[DIFF_BEFORE]->count || !c->sides[DIFF_AFTER]->count)
        fprintf(out, "%s: no request both began and ended %s\n", c->route,
                c->sides[DIFF_BEFORE]->count ? "after" : "before");
    else
        fprintf(out, "%s: %c%s a request (%+.1f%%)%s\n", c->route, change < 0 ? '-' : '+',
                units_format(UNIT_NANOSECONDS, diff_round(fabs(change))).text,
                route_change_percent(c),
                isinf(c->noise)            ? ", too few requests to tell"
                : fabs(change) <= c->noise ? ", within noise"
                                           : "");
    write_side(out, c, DIFF_BEFORE);
    write_side(out, c, DIFF_AFTER);
}

void diff_write_routes(FILE *out, const diff *d, size_t limit)
{
    request_diff routes = request_diff_compare(d);
    if (routes.route_count)
        fprintf(out, "\n%18s %7s %9s %9s %9s %9s %10s\n", "Requests", "Errors", "Mean", "p50",
                "p99", "CPU each", "Alloc each");
    size_t shown = limit && limit < routes.route_count ? limit : routes.route_count;
    for (size_t i = 0; i < shown; i++)
        write_route(out, &routes.routes[i]);
    if (shown < routes.route_count)
        fprintf(out, "(and %s more)\n", units_format(UNIT_COUNT, routes.route_count - shown).text);
    request_diff_free(&routes);
}
