// cpu_debts.h. Threads that share a slot push each other out.
#include "agent/sources/cpu_debts.h"

#include <string.h>

enum {
    SLOTS = 1024,
    PATIENCE = 100 * 1000 * 1000,
};

typedef struct {
    uint32_t tid, stack;
    int64_t patience; // user time for which a stack that left the kernel is still preferred
} last_seen;

static last_seen slots[SLOTS];

void cpu_debts_write(const source_context *context, const recording_sample *sample,
                     cameo_bytes data)
{
    last_seen *last = &slots[sample->tid % SLOTS];
    bool is_known = last->tid == sample->tid;
    recording_sample whole = *sample;
    if (*data.data == CPU_DEBT_LEFT_OVER && !is_known) {
        whole.label = recording_intern_label(context->writer, "[kernel]");
    } else if (*data.data == CPU_DEBT_LEFT_OVER) {
        whole.stack = last->stack;
        last->tid = 0;
    } else if (*data.data == CPU_DEBT_IN_KERNEL) {
        *last = (last_seen){sample->tid, sample->stack, PATIENCE};
    } else if (is_known && last->patience > 0) {
        last->patience -= (int64_t)sample->value;
    } else {
        *last = (last_seen){sample->tid, sample->stack, 0};
    }
    recording_write_sample(context->writer, &whole);
}

void cpu_debts_forget(const source_context *context)
{
    (void)context;
    memset(slots, 0, sizeof slots);
}
