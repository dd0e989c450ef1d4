// A comparison as text: a table of what grew and shrank.
#include "report/text/formats.h"

#include "report/text/caveats.h"
#include "report/text/heap.h"
#include "report/text/summary.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static units_text format_value(const diff *d, double value)
{
    return units_format(d->sides[DIFF_BEFORE].p->events[d->event].unit, diff_round(fabs(value)));
}

diff_change_text diff_describe(const diff *d, const double values[DIFF_SIDES])
{
    diff_change_text change_text;
    double change = diff_change(values), whole = d->sides[DIFF_BEFORE].total;
    const char *sign = change > 0 ? "+" : change < 0 ? "-" : "";
    snprintf(change_text.amount, sizeof change_text.amount, "%s%s", sign,
             format_value(d, change).text);
    if (whole > 0)
        snprintf(change_text.share, sizeof change_text.share, "%s%.1f%%", sign,
                 100 * fabs(change) / whole);
    else
        snprintf(change_text.share, sizeof change_text.share, "%s", change > 0 ? "new" : "0.0%");
    return change_text;
}

static bool is_significant(const diff *d, const double values[DIFF_SIDES])
{
    return d->event == RECORDING_EVENT_HEAP || fabs(diff_change(values)) > diff_noise(d, values);
}

static void write_heading(FILE *out, const diff *d)
{
    for (int side = 0; side < DIFF_SIDES; side++) {
        const profile *p = d->sides[side].p;
        const profile_event *event = &p->events[d->event];
        fprintf(out, "%-7s %s: %s ", side == DIFF_BEFORE ? "before:" : "after:", p->path,
                event->name);
        report_write_total(out, p, d->event);
        fputc('\n', out);
    }
    const double totals[] = {d->sides[DIFF_BEFORE].total, d->sides[DIFF_AFTER].total};
    diff_change_text change_text = diff_describe(d, totals);
    bool by_totals = d->event != RECORDING_EVENT_REQUEST;
    if (by_totals && d->normalized)
        fputs("after is scaled to the total of before\n", out);
    else if (by_totals)
        fprintf(out, "change: %s (%s)%s\n", change_text.amount, change_text.share,
                is_significant(d, totals) ? "" : ", within sampling noise");
    // A file is read without the command's standard error, which has these too.
    for (int side = 0; out != stdout && side < DIFF_SIDES; side++) {
        char *caveats = report_caveat_lines(d->sides[side].p, d->event);
        for (const char *line = caveats; *line; line += strlen(line) + 1)
            fprintf(out, "%s: %s\n", side == DIFF_BEFORE ? "before" : "after", line);
        free(caveats);
    }
}

static void write_change(FILE *out, const diff *d, const double values[DIFF_SIDES])
{
    diff_change_text change = diff_describe(d, values);
    fprintf(out, "%7s %10s %c %9s %9s", change.share, change.amount,
            is_significant(d, values) ? ' ' : '~', format_value(d, values[DIFF_BEFORE]).text,
            format_value(d, values[DIFF_AFTER]).text);
}

static void write_row(FILE *out, const diff *d, const diff_row *row)
{
    write_change(out, d, row->self);
    fprintf(out, " %10s %c  %s\n", diff_describe(d, row->total).amount,
            is_significant(d, row->total) ? ' ' : '~', row->function->name);
}

// `direction` is 1 for what grew, from the first row on, and -1 for what shrank, from the last.
static bool write_section(FILE *out, const diff *d, int direction, size_t limit)
{
    size_t count = 0;
    for (; count < d->row_count; count++) {
        const diff_row *row = &d->rows[direction > 0 ? count : d->row_count - 1 - count];
        if (direction * diff_change(row->self) <= 0)
            break;
        if (count == 0)
            fprintf(out, "\n%18s %11s %9s %12s  %s\n", "Self change", "Before", "After",
                    "Total change", direction > 0 ? " Grew" : " Shrank");
        if (limit == 0 || count < limit)
            write_row(out, d, row);
    }
    if (limit > 0 && count > limit)
        fprintf(out, "%55s(and %s more)\n", "", units_format(UNIT_COUNT, count - limit).text);
    return count > 0;
}

static int by_size_of_change(const void *left, const void *right)
{
    const diff_row *a = left, *b = right;
    int order = COMPARE(fabs(diff_change(b->total)), fabs(diff_change(a->total)));
    return order ? order : strcmp(a->function->name, b->function->name);
}

// The roots have no self, so the other sections leave them out.
static void write_roots(FILE *out, const diff *d, const char *key, size_t limit)
{
    diff_row *roots = NULL;
    size_t count = 0;
    bool *is_root = memory_new(d->row_count, sizeof *is_root);
    for (const diff_side *side = d->sides; side < d->sides + DIFF_SIDES; side++) {
        for (uint32_t i = 1; i < side->p->stack_count; i++) {
            uint32_t row = side->row_of[profile_leaf(side->p, i)];
            if (side->p->stacks[i].parent || row == PROFILE_NONE || is_root[row])
                continue;
            is_root[row] = true;
            APPEND(roots, count, d->rows[row]);
        }
    }
    memory_sort(roots, count, sizeof *roots, by_size_of_change);
    if (count)
        fprintf(out, "\n%18s %11s %9s  %c%s\n", "Total change", "Before", "After",
                toupper((unsigned char)*key), key + 1);
    for (size_t i = 0; i < count && (!limit || i < limit); i++) {
        write_change(out, d, roots[i].total);
        fprintf(out, "  %s\n", roots[i].function->name);
    }
    if (limit && count > limit)
        fprintf(out, "%42s(and %s more)\n", "", units_format(UNIT_COUNT, count - limit).text);
    free(is_root);
    free(roots);
}

void diff_write_top(FILE *out, const diff *d, size_t limit)
{
    write_heading(out, d);
    if (d->event == RECORDING_EVENT_REQUEST) {
        diff_write_routes(out, d, limit);
        return;
    }
    if (d->event == RECORDING_EVENT_HEAP && !d->normalized && !d->sides[DIFF_BEFORE].p->filtered) {
        diff_write_heap(out, d, limit);
        return;
    }
    const char *by = d->sides[DIFF_BEFORE].p->by;
    if (by)
        write_roots(out, d, by, limit);
    bool grew = write_section(out, d, 1, limit);
    bool shrank = write_section(out, d, -1, limit);
    fputs(grew || shrank ? "\nPercentages are of the total before. ~ is within sampling noise.\n"
                         : "\nNo method's self changed.\n",
          out);
}
