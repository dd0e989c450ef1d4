// Keeps the counts, and writes them with their reasons in words.
#include "agent/sampling/sample_losses.h"

#include <stdatomic.h>

static _Atomic uint64_t losses[RECORDING_EVENT_COUNT][LOSS_REASON_COUNT];
static sample_totals totals;

void sample_losses_reset(void)
{
    totals = (sample_totals){0};
    for (size_t event = 0; event < RECORDING_EVENT_COUNT; event++) {
        for (size_t reason = 0; reason < LOSS_REASON_COUNT; reason++)
            losses[event][reason] = 0;
    }
}

void samples_count_loss(recording_event event, loss_reason reason, uint64_t count)
{
    atomic_fetch_add_explicit(&losses[event][reason], count, memory_order_relaxed);
}

void samples_count_losses_of(unsigned events, loss_reason reason)
{
    for (recording_event event = 0; event < RECORDING_EVENT_COUNT; event++) {
        if (events >> event & 1)
            samples_count_loss(event, reason, 1);
    }
}

void samples_count_if_partial(unsigned events, unwind_result walk)
{
    if (walk.end != UNWIND_COMPLETE)
        samples_count_losses_of(events,
                                walk.end == UNWIND_TRUNCATED ? LOSS_STACK_CUT : LOSS_STACK_BROKEN);
}

void samples_count_kept(void)
{
    totals.kept++;
}

void samples_write_losses(recording_writer *writer)
{
    _Static_assert(UNWIND_MAX_FRAMES == 2048 + 1, "the reason below gives the depth");
    static const char *const reasons[LOSS_REASON_COUNT] = {
        [LOSS_NO_ROOM] = "dropped, because the buffers were full",
        [LOSS_STACK_CUT] = "stack cut at 2048 frames",
        [LOSS_STACK_BROKEN] = "stack ends before its thread's root",
        [LOSS_SIGNAL_BLOCKED] = "never taken, because a thread blocks the sampling signal",
        [LOSS_NO_CLOCK] = "never taken, because a thread could be given no clock",
        [LOSS_NO_HANDLE] = "not followed, because the runtime refused a handle",
        [LOSS_NO_REQUEST] = "ended but could not be read, as with any server but Kestrel",
        [LOSS_NO_CONNECTION] = "not watched, so any that did not end are missing",
        [LOSS_TOO_MANY_CHAINS] = "not followed, because too many kinds of task were pending",
        [LOSS_TOO_MANY_MAPPINGS] =
            "not followed, because mappings were too many, or their pages could not be counted",
    };
    for (uint32_t event = 0; event < RECORDING_EVENT_COUNT; event++) {
        for (size_t reason = 0; reason < LOSS_REASON_COUNT; reason++) {
            recording_loss loss = {.event = event,
                                   .count = atomic_exchange(&losses[event][reason], 0),
                                   .reason = reasons[reason]};
            if (loss.count)
                recording_write(writer, &loss);
            if (reason == LOSS_NO_ROOM)
                totals.lost += loss.count;
        }
    }
}

sample_totals samples_totals(void)
{
    return totals;
}
