// A comparison as text: a table of what grew and shrank, or collapsed stacks with two values.
#include "report/export/export.h"
#include "report/model/diff.h"
#include "report/model/stack_set.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static units_text format_value(const diff *d, double value)
{
    return units_format(d->sides[DIFF_BEFORE].p->events[d->event].unit, diff_round(fabs(value)));
}

diff_words diff_describe(const diff *d, const double values[DIFF_SIDES])
{
    diff_words words;
    double change = diff_change(values), whole = d->sides[DIFF_BEFORE].total;
    const char *sign = change > 0 ? "+" : change < 0 ? "-" : "";
    snprintf(words.amount, sizeof words.amount, "%s%s", sign, format_value(d, change).text);
    if (whole > 0)
        snprintf(words.share, sizeof words.share, "%s%.1f%%", sign, 100 * fabs(change) / whole);
    else
        snprintf(words.share, sizeof words.share, "%s", change > 0 ? "new" : "0.0%");
    return words;
}

static bool is_real(const diff *d, const double values[DIFF_SIDES])
{
    return fabs(diff_change(values)) > diff_noise(d, values);
}

static void write_heading(FILE *out, const diff *d)
{
    for (int side = 0; side < DIFF_SIDES; side++) {
        const profile *p = d->sides[side].p;
        const profile_event *event = &p->events[d->event];
        fprintf(out, "%-7s %s: %s %s in %s samples\n",
                side == DIFF_BEFORE ? "before:" : "after:", p->path, event->name,
                units_format(event->unit, event->total).text,
                units_format(UNIT_COUNT, event->sample_count).text);
    }
    const double totals[] = {d->sides[DIFF_BEFORE].total, d->sides[DIFF_AFTER].total};
    diff_words words = diff_describe(d, totals);
    if (d->normalized)
        fputs("after is scaled to the total of before\n", out);
    else
        fprintf(out, "change: %s (%s)%s\n", words.amount, words.share,
                is_real(d, totals) ? "" : ", within sampling noise");
    // A file is read without the command's standard error, which has these too.
    for (int side = 0; out != stdout && side < DIFF_SIDES; side++) {
        char *caveats = export_caveats(d->sides[side].p, d->event);
        for (const char *line = caveats; *line; line += strlen(line) + 1)
            fprintf(out, "%s: %s\n", side == DIFF_BEFORE ? "before" : "after", line);
        free(caveats);
    }
}

static void write_row(FILE *out, const diff *d, const diff_row *row)
{
    diff_words self = diff_describe(d, row->self), total = diff_describe(d, row->total);
    fprintf(out, "%7s %10s %c %9s %9s %10s %c  %s\n", self.share, self.amount,
            is_real(d, row->self) ? ' ' : '~', format_value(d, row->self[DIFF_BEFORE]).text,
            format_value(d, row->self[DIFF_AFTER]).text, total.amount,
            is_real(d, row->total) ? ' ' : '~', row->function->name);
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

void diff_write_top(FILE *out, const diff *d, size_t limit)
{
    write_heading(out, d);
    bool grew = write_section(out, d, 1, limit);
    bool shrank = write_section(out, d, -1, limit);
    fputs(grew || shrank ? "\nPercentages are of the total before. ~ is within sampling noise.\n"
                         : "\nNo method's self changed.\n",
          out);
}

// Adds one side's stacks to `merged`, whose frames are rows. Returns where each stack went.
static uint32_t *merge_stacks(stack_set *merged, const diff_side *side)
{
    const profile *p = side->p;
    uint32_t *place = memory_new(p->stack_count, sizeof *place);
    for (uint32_t stack = 1; stack < p->stack_count; stack++)
        place[stack] = stack_set_add(merged, place[p->stacks[stack].parent],
                                     side->row_of[profile_leaf(p, stack)]);
    return place;
}

static void write_stack(FILE *out, const diff *d, const profile_stack *stacks, uint32_t leaf)
{
    uint32_t *rows = NULL;
    size_t depth = 0;
    for (uint32_t stack = leaf; stack != 0; stack = stacks[stack].parent)
        APPEND(rows, depth, stacks[stack].frame);
    while (depth-- > 0) {
        const char *name = d->rows[rows[depth]].function->name;
        char *frame = memory_new(strlen(name) + 1, EXPORT_FRAME_GROWTH);
        export_put_frame(frame, name)[-1] = depth > 0 ? ';' : ' ';
        fputs(frame, out);
        free(frame);
    }
    free(rows);
}

void diff_write_collapsed(FILE *out, const diff *d, size_t limit)
{
    (void)limit;
    stack_set merged = stack_set_new();
    uint32_t *places[DIFF_SIDES];
    for (int side = 0; side < DIFF_SIDES; side++)
        places[side] = merge_stacks(&merged, &d->sides[side]);
    size_t count;
    profile_stack *stacks = stack_set_finish(&merged, &count);

    double(*sums)[DIFF_SIDES] = memory_new(count, sizeof *sums);
    for (int side = 0; side < DIFF_SIDES; side++) {
        const profile_event *event = &d->sides[side].p->events[d->event];
        for (size_t i = 0; i < event->sample_count; i++) {
            const profile_sample *s = &event->samples[i];
            sums[places[side][s->stack]][side] += d->sides[side].scale * (double)s->value;
        }
        free(places[side]);
    }
    for (uint32_t stack = 1; stack < count; stack++) {
        if (sums[stack][DIFF_BEFORE] == 0 && sums[stack][DIFF_AFTER] == 0)
            continue;
        write_stack(out, d, stacks, stack);
        fprintf(out, "%" PRIu64 " %" PRIu64 "\n", diff_round(sums[stack][DIFF_BEFORE]),
                diff_round(sums[stack][DIFF_AFTER]));
    }
    free(sums);
    free(stacks);
}
