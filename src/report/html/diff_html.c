// A comparison as a page. Both sides' stacks are written as they are, and the page merges them.
#include "report/html/html.h"
#include "report/html/html_heap.h"
#include "report/model/diff.h"
#include "report/model/totals.h"
#include "util/command/memory.h"

#include <stdlib.h>

static const char *const side_names[] = {"before", "after"};
static const char *const side_prefixes[] = {"before: ", "after: "};
static const html_buckets one_bucket = {.width = UINT64_MAX, .count = 1};

static void write_heading(json *j, const diff *d)
{
    json_begin_array(j, "facts");
    for (int side = 0; side < DIFF_SIDES; side++)
        html_write_text(j, "%s%s", side_prefixes[side], d->sides[side].p->path);
    if (d->normalized)
        json_string(j, NULL, "after is scaled to the total of before");
    if (d->sides[DIFF_AFTER].p->physical && d->event != RECORDING_EVENT_HEAP &&
        (d->sides[DIFF_BEFORE].p->has_awaiters || d->sides[DIFF_AFTER].p->has_awaiters))
        json_string(j, NULL, "the threads' own stacks");
    json_end_array(j);
    json_begin_array(j, "warnings");
    for (int side = 0; side < DIFF_SIDES; side++)
        html_write_warnings(j, d->sides[side].p, d->event, side_prefixes[side]);
    json_end_array(j);
}

static void write_noise(json *j, const diff *d)
{
    json_begin_object(j, "comparison");
    json_integer(j, "sigmas", DIFF_SIGMAS);
    for (int side = 0; side < DIFF_SIDES; side++) {
        json_begin_object(j, side_names[side]);
        json_real(j, "total", d->sides[side].total);
        json_real(j, "step", d->sides[side].step);
        json_real(j, "floor", d->sides[side].floor);
        json_bool(j, "periodic", d->sides[side].periodic);
        json_end_object(j);
    }
    json_end_object(j);
}

static void write_names(json *j, const diff *d)
{
    json_begin_array(j, "methods");
    for (size_t i = 0; i < d->row_count; i++) {
        int side = d->rows[i].in[DIFF_AFTER] != PROFILE_NONE ? DIFF_AFTER : DIFF_BEFORE;
        html_write_method(j, d->sides[side].p, d->rows[i].in[side]);
    }
    json_end_array(j);
}

// The threads of two runs have nothing to do with each other, so the page gets one.
static void write_thread(json *j)
{
    json_begin_array(j, "threads");
    json_begin_object(j, NULL);
    json_integer(j, "id", 0);
    json_string(j, "name", "");
    json_end_object(j);
    json_end_array(j);
}

static void add_side(const diff *d, int side, html_stacks *stacks, html_rows *all)
{
    const diff_side *from = &d->sides[side];
    size_t first = all->count;
    uint64_t *values = totals_by_stack(from->p, d->event);
    for (uint32_t stack = 1; stack < from->p->stack_count; stack++) {
        html_row row = {.stack = stack, .part = side == DIFF_BEFORE};
        row.value = diff_round(from->scale * (double)values[stack]);
        if (row.value > 0)
            APPEND(all->rows, all->count, row);
    }
    free(values);
    if (all->count > first) {
        html_rows added = {.rows = all->rows + first, .count = all->count - first};
        html_renumber_stacks(stacks, from->p, from->row_of, &added, 1);
    }
}

void diff_write_html(FILE *out, const diff *d, size_t limit)
{
    (void)limit;
    const profile *after = d->sides[DIFF_AFTER].p;
    json j = html_begin_page(out, after, d->event, one_bucket);
    write_heading(&j, d);
    write_noise(&j, d);
    write_thread(&j);
    html_write_groups(&j, &(html_groups){0});
    html_stacks stacks = {0};
    html_rows rows = {0};
    heap_comparison heaps = {0};
    if (d->event == RECORDING_EVENT_HEAP) {
        heaps = heap_compare(&d->sides[DIFF_BEFORE].p->heap, &after->heap);
        html_write_heap_types(&j, &heaps.after, heaps.type_before);
    }
    if (d->event == RECORDING_EVENT_HEAP && !d->normalized && !after->filtered) {
        html_write_heap_changes(&j, &heaps, &stacks, &rows);
    } else {
        write_names(&j, d);
        add_side(d, DIFF_BEFORE, &stacks, &rows);
        add_side(d, DIFF_AFTER, &stacks, &rows);
    }
    heap_comparison_free(&heaps);
    html_write_stacks(&j, &stacks);
    json_begin_array(&j, "events");
    html_write_event(&j, after, d->event, &rows);
    json_end_array(&j);
    html_end_page(out, &j);
    free(rows.rows);
}
