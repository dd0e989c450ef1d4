// Counts the samples that are kept, and by its reason each that is lost or incomplete.
#ifndef CAMEO_AGENT_SAMPLING_SAMPLE_LOSSES_H
#define CAMEO_AGENT_SAMPLING_SAMPLE_LOSSES_H

#include "agent/unwind/unwind.h"
#include "recording/writer.h"

typedef enum {
    LOSS_NO_ROOM,
    LOSS_STACK_CUT,
    LOSS_STACK_BROKEN,
    LOSS_SIGNAL_BLOCKED,
    LOSS_NO_CLOCK,
    LOSS_NO_HANDLE,
    LOSS_TOO_MANY_CHAINS,
    LOSS_NO_REQUEST,
    LOSS_NO_CONNECTION,
    LOSS_TOO_MANY_MAPPINGS,
    LOSS_REASON_COUNT
} loss_reason;

void sample_losses_reset(void);

// These three are safe in a signal handler. `events` has a bit for each.

void samples_count_loss(recording_event event, loss_reason reason, uint64_t count);
void samples_count_losses_of(unsigned events, loss_reason reason);
void samples_count_if_partial(unsigned events, unwind_result walk);

// The rest is for the worker.

void samples_count_kept(void);

/// Writes the losses counted since the last call.
void samples_write_losses(recording_writer *writer);

typedef struct {
    uint64_t kept, lost;
} sample_totals;

sample_totals samples_totals(void);

#endif
