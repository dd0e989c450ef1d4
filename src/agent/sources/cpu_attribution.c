// cpu_attribution.h. Threads that share a slot push each other out.
#include "agent/sources/cpu_attribution.h"

#include <string.h>

enum {
    SLOTS = 1024,
    MAX_PARTS = 4096,
    TIMEOUT = 100 * 1000 * 1000,
};

typedef struct {
    uint32_t tid, stack;
    int64_t patience; // user time for which a stack that left the kernel is still preferred
} last_seen;

static last_seen slots[SLOTS];

recording_sample cpu_debts_sample(const cpu_accounting *ledger, int64_t value)
{
    return (recording_sample){.event = RECORDING_EVENT_CPU,
                              .value = (uint64_t)value,
                              .count = (uint64_t)((value + ledger->period / 2) / ledger->period)};
}

cpu_debt cpu_debts_spread(const cpu_accounting *ledger, cpu_debt_role role, int64_t value,
                          uint64_t since)
{
    int64_t parts = value / cpu_accounting_timer_period(ledger);
    return (cpu_debt){role,
                      (uint32_t)(parts < 1           ? 1
                                 : parts < MAX_PARTS ? parts
                                                     : MAX_PARTS),
                      since};
}

static void write_parts(recording_writer *writer, recording_sample whole, cpu_debt debt)
{
    uint64_t span = whole.time > debt.since ? whole.time - debt.since : 0;
    if (span < whole.value)
        span = whole.value < whole.time ? whole.value : whole.time;
    uint64_t step = span / debt.parts;
    recording_sample part = whole;
    // The offset varies by thread, so that the parts of threads that stop together do not coincide.
    part.time -= span - step / 1024 * (whole.tid * 0x9E3779B1u >> 22);
    for (uint32_t left = debt.parts; left > 0; left--, part.time += step) {
        whole.value -= part.value = whole.value / left;
        whole.count -= part.count = whole.count / left;
        recording_write_sample(writer, &part);
    }
}

void cpu_debts_write(const source_context *context, const recording_sample *sample,
                     cameo_bytes data)
{
    cpu_debt debt;
    memcpy(&debt, data.data, sizeof debt);
    last_seen *last = &slots[sample->tid % SLOTS];
    bool is_known = last->tid == sample->tid;
    recording_sample whole = *sample;
    if (debt.role == CPU_DEBT_UNSEEN || (debt.role == CPU_DEBT_LEFT_OVER && !is_known))
        whole.leaf = recording_intern_string(context->writer, "[kernel]");
    else if (debt.role == CPU_DEBT_LEFT_OVER)
        whole.stack = last->stack;
    else if (debt.role == CPU_DEBT_IN_KERNEL)
        *last = (last_seen){sample->tid, sample->stack, TIMEOUT};
    else if (is_known && last->patience > 0)
        last->patience -= (int64_t)sample->value;
    else
        *last = (last_seen){sample->tid, sample->stack, 0};

    if (debt.parts)
        write_parts(context->writer, whole, debt);
    else
        recording_write_sample(context->writer, &whole);
}

void cpu_debts_forget(const source_context *context)
{
    (void)context;
    memset(slots, 0, sizeof slots);
}
