// A comparison as collapsed stacks with two values, before and after.
#include "report/export/formats.h"

#include "report/export/export.h"
#include "report/model/stack_set.h"
#include "util/command/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Adds one side's stacks to `merged`, whose frames are rows. Returns where each stack went.
static uint32_t *merge_stacks(stack_set *merged, const diff_side *side)
{
    const profile *p = side->p;
    uint32_t *merged_id = memory_new(p->stack_count, sizeof *merged_id);
    for (uint32_t stack = 1; stack < p->stack_count; stack++)
        merged_id[stack] = stack_set_add(merged, merged_id[p->stacks[stack].parent],
                                         side->row_of[profile_leaf(p, stack)]);
    return merged_id;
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
    uint32_t *merged_ids[DIFF_SIDES];
    for (int side = 0; side < DIFF_SIDES; side++)
        merged_ids[side] = merge_stacks(&merged, &d->sides[side]);
    size_t count;
    profile_stack *stacks = stack_set_finish(&merged, &count);

    double(*sums)[DIFF_SIDES] = memory_new(count, sizeof *sums);
    for (int side = 0; side < DIFF_SIDES; side++) {
        const profile_event *event = &d->sides[side].p->events[d->event];
        for (size_t i = 0; i < event->sample_count; i++) {
            const profile_sample *s = &event->samples[i];
            sums[merged_ids[side][s->stack]][side] += d->sides[side].scale * (double)s->value;
        }
        free(merged_ids[side]);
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
