// Remembers each thread's last stack, for its unattributed kernel time, and splits long samples.
// Threads that share a slot evict each other.
#include "agent/sources/cpu_attribution.h"

#include <string.h>

enum {
    SLOTS = 1024,
    MAX_PARTS = 4096,
    KERNEL_STACK_LIFETIME = 100 * 1000 * 1000,
};

typedef struct {
    uint32_t tid, stack, labels;
    int64_t keep_for; // user time for which a stack that left the kernel is still preferred
} last_stack;

static last_stack slots[SLOTS];

recording_sample cpu_attribution_sample(const cpu_accounting *accounting, int64_t value)
{
    return (recording_sample){
        .event = RECORDING_EVENT_CPU,
        .value = (uint64_t)value,
        .count = (uint64_t)((value + accounting->period / 2) / accounting->period)};
}

cpu_attribution cpu_attribution_spread(const cpu_accounting *accounting, cpu_time_kind kind,
                                       int64_t value, uint64_t since)
{
    int64_t parts = value / cpu_accounting_timer_period(accounting);
    return (cpu_attribution){kind,
                             (uint32_t)(parts < 1           ? 1
                                        : parts < MAX_PARTS ? parts
                                                            : MAX_PARTS),
                             since};
}

static void write_parts(recording_writer *writer, recording_sample whole,
                        cpu_attribution attribution)
{
    uint64_t span = whole.time > attribution.since ? whole.time - attribution.since : 0;
    if (span < whole.value)
        span = whole.value < whole.time ? whole.value : whole.time;
    uint64_t step = span / attribution.parts;
    recording_sample part = whole;
    // The offset varies by thread, so that the parts of threads that stop together do not coincide.
    part.time -= span - step / 1024 * (whole.tid * 0x9E3779B1u >> 22);
    for (uint32_t left = attribution.parts; left > 0; left--, part.time += step) {
        whole.value -= part.value = whole.value / left;
        whole.count -= part.count = whole.count / left;
        recording_write(writer, &part);
    }
}

void cpu_attribution_write(const source_context *context, const recording_sample *sample,
                           cameo_bytes data)
{
    cpu_attribution attribution;
    memcpy(&attribution, data.data, sizeof attribution);
    last_stack *last = &slots[sample->tid % SLOTS];
    bool is_known = last->tid == sample->tid;
    recording_sample whole = *sample;
    if (attribution.kind == CPU_TIME_UNATTRIBUTED && is_known)
        whole.labels = last->labels;
    if (attribution.kind == CPU_TIME_NO_TIMER ||
        (attribution.kind == CPU_TIME_UNATTRIBUTED && !is_known))
        whole.leaf = recording_intern_string(context->writer, "[kernel]");
    else if (attribution.kind == CPU_TIME_UNATTRIBUTED)
        whole.stack = last->stack;
    else if (attribution.kind == CPU_TIME_KERNEL)
        *last = (last_stack){sample->tid, sample->stack, sample->labels, KERNEL_STACK_LIFETIME};
    else if (is_known && last->keep_for > 0)
        last->keep_for -= (int64_t)sample->value;
    else
        *last = (last_stack){sample->tid, sample->stack, sample->labels, 0};

    if (attribution.parts)
        write_parts(context->writer, whole, attribution);
    else
        recording_write(context->writer, &whole);
}

void cpu_attribution_reset(const source_context *context)
{
    (void)context;
    memset(slots, 0, sizeof slots);
}
