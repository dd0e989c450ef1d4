// Takes the native frames out of each stack that has a managed one, so that the time in them counts
// as their managed caller's own.
#include "report/profile.h"

#include "report/memory.h"
#include "report/stack_set.h"

#include <stdlib.h>

// What becomes of one stack.
typedef struct {
    uint32_t whole, trimmed;
    bool has_managed;
} fate;

static void move_samples(const fate *fates, profile_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const fate *f = &fates[samples[i].stack];
        samples[i].stack = f->has_managed ? f->trimmed : f->whole;
    }
}

void profile_keep_managed(profile *p)
{
    stack_set kept = stack_set_new();
    fate *fates = memory_new(p->stack_count, sizeof *fates);
    for (uint32_t i = 1; i < p->stack_count; i++) {
        profile_stack stack = p->stacks[i];
        profile_kind kind = p->functions[profile_leaf(p, i)].kind;
        fate f = fates[stack.parent];
        f.has_managed |= kind == PROFILE_MANAGED;
        if (kind != PROFILE_NATIVE && kind != PROFILE_RUNTIME)
            f.trimmed = stack_set_add(&kept, f.trimmed, stack.frame);
        if (!f.has_managed)
            f.whole = stack_set_add(&kept, f.whole, stack.frame);
        fates[i] = f;
    }

    for (int event = 0; event < RECORDING_EVENT_COUNT; event++)
        if (event != RECORDING_EVENT_LIVE) // whose samples are a snapshot's
            move_samples(fates, p->events[event].samples, p->events[event].sample_count);
    for (size_t i = 0; i < p->snapshot_count; i++)
        move_samples(fates, p->snapshots[i].samples, p->snapshots[i].sample_count);
    free(fates);
    free(p->stacks);
    p->stacks = stack_set_finish(&kept, &p->stack_count);
}
