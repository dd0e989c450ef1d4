// Prints the table of routes, where the time of the slowest goes, and the slowest requests.
#include "report/text/requests.h"

#include "util/command/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/// The most of each to show; 0 for all.
typedef struct {
    size_t routes, explained_routes, requests, places, request_places;
    bool is_brief; // leaves out a slowest request that is like the rest of its route
} limits;

enum {
    USUAL_EXPLAINED = 10,
    USUAL_PLACES = 3
};

static units_text as_time(uint64_t ns)
{
    return units_format(UNIT_NANOSECONDS, ns);
}

static units_text as_count(uint64_t count)
{
    return units_format(UNIT_COUNT, count);
}

static size_t at_most(size_t count, size_t limit)
{
    return limit && limit < count ? limit : count;
}

units_text report_format_each(value_unit unit, request_amount amount, uint64_t count)
{
    units_text text = {"-"};
    if (amount.samples && count)
        snprintf(text.text, sizeof text.text, "%s%.30s",
                 amount.samples < REQUESTS_MIN_SAMPLES ? "~" : "",
                 units_format(unit, amount.value / count).text);
    return text;
}

static units_text length_of(const profile_request *request)
{
    units_text text;
    snprintf(text.text, sizeof text.text, "%s%.30s", request->partial ? ">" : "",
             as_time(request->duration).text);
    return text;
}

static void write_routes(FILE *out, const request_table *table, size_t limit)
{
    fprintf(out, "\n%6s %9s %7s %9s %9s %9s %9s %10s  Route\n", "Time", "Requests", "Errors", "p50",
            "p99", "Longest", "CPU each", "Alloc each");
    size_t shown = at_most(table->route_count, limit);
    uint64_t partial = 0;
    bool is_rough = false;
    for (const request_group *g = table->routes; g < table->routes + shown; g++) {
        fprintf(out, "%5.1f%% %9s %7s %9s %9s %9s %9s %10s  %s\n",
                units_percent(g->elapsed, table->elapsed), as_count(g->count).text,
                as_count(g->errors).text, g->count ? as_time(g->p50).text : "-",
                g->count ? as_time(g->p99).text : "-", length_of(g->slowest).text,
                report_format_each(UNIT_NANOSECONDS, g->cpu, g->count).text,
                report_format_each(UNIT_BYTES, g->alloc, g->count).text, g->route);
        partial += g->partial;
        is_rough |=
            g->cpu.samples < REQUESTS_MIN_SAMPLES || g->alloc.samples < REQUESTS_MIN_SAMPLES;
    }
    if (shown < table->route_count)
        fprintf(out, "%77s(and %s more)\n", "", as_count(table->route_count - shown).text);
    if (is_rough)
        fprintf(out, "~ rests on fewer than %d samples, and - on none.\n", REQUESTS_MIN_SAMPLES);
    if (partial)
        fprintf(
            out,
            "Only Time and Longest count the %s request%s that crossed an end of the recording.\n",
            as_count(partial).text, partial > 1 ? "s" : "");
}

static int by_mean(const void *left, const void *right)
{
    const request_group *a = left, *b = right;
    return a->mean != b->mean ? COMPARE(b->mean, a->mean) : COMPARE(a->slowest, b->slowest);
}

// Reorders the routes with the most time. One with few samples has too little time to explain.
// Returns whether that has explained the slowest request too.
static bool explain_routes(FILE *out, const profile *p, request_table *table, limits most)
{
    size_t count = at_most(table->route_count, most.explained_routes), shown = 0;
    const profile_request *slowest = table->requests[0];
    bool is_usual = false;
    memory_sort(table->routes, count, sizeof *table->routes, by_mean);
    for (size_t i = 0; i < count; i++) {
        const request_group *g = &table->routes[i];
        request_time time = requests_time_of_route(p, g);
        if (time.samples >= REQUESTS_MIN_SAMPLES) {
            if (!shown++)
                fputs("\nWhere the time goes, slowest route first\n", out);
            fprintf(out, "\n%s: %s on average\n", g->route, as_time(g->mean).text);
            report_write_request_time(out, p, &time, g->count, most.places);
            is_usual |= g->slowest == slowest && slowest->duration / 2 < g->mean;
        }
        free(time.parts);
    }
    return is_usual;
}

static void write_request(FILE *out, const profile *p, const profile_request *r, size_t places)
{
    bool began_earlier =
        r->partial & RECORDING_REQUEST_BEGAN_EARLIER || r->end - r->start < r->duration;
    fprintf(out, "\n%s: %s from %s, ", r->route, length_of(r).text,
            began_earlier ? "before the recording" : as_time(r->start).text);
    if (r->partial & RECORDING_REQUEST_UNFINISHED)
        fputs("unfinished", out);
    else if (r->status)
        fprintf(out, "status %" PRIu32, r->status);
    else
        fputs("no response", out);
    fprintf(out, "%s, request %" PRIu32 "%s%s\n", r->failed ? ", failed" : "", r->number,
            *r->trace_id ? ", trace " : "", r->trace_id);
    request_time time = requests_time_of_one(p, r);
    report_write_request_time(out, p, &time, 1, places);
    free(time.parts);
}

static void write_slowest(FILE *out, const profile *p, const request_table *table, limits most)
{
    size_t count;
    const profile_request **slowest = requests_slowest(table, most.requests, &count);
    if (table->request_count > 1)
        fputs(count > 1 ? "\nThe slowest requests\n" : "\nThe slowest request\n", out);
    for (size_t i = 0; i < count; i++)
        write_request(out, p, slowest[i], table->request_count > 1 ? most.request_places : 0);
    free((void *)slowest);
}

static void write_all(FILE *out, const profile *p, limits most)
{
    if (!p->requests.count)
        return;
    request_table table = requests_by_route(p);
    write_routes(out, &table, most.routes);
    bool is_explained = p->requests.count > 1 && explain_routes(out, p, &table, most);
    if (!is_explained || !most.is_brief)
        write_slowest(out, p, &table, most);
    request_table_free(&table);
}

void report_write_requests(FILE *out, const profile *p, const report_options *options)
{
    size_t explained = options->limit_chosen ? options->limit : USUAL_EXPLAINED;
    size_t places = options->limit ? USUAL_PLACES : 0;
    write_all(out, p, (limits){options->limit, explained, explained, places, places, false});
    if (p->requests.count > 1)
        fputs(
            "\nFor one request's own profile, add --request NUMBER, with -e cpu, wall or await.\n",
            out);
}

void report_write_request_summary(FILE *out, const profile *p)
{
    write_all(out, p,
              (limits){.routes = 10,
                       .explained_routes = 5,
                       .requests = 1,
                       .places = 2,
                       .request_places = 1,
                       .is_brief = true});
}
