// Writes `cpu` samples, on the worker. Kernel time that is unattributed when a thread's perf clock
// stops goes to the stack where it last left the kernel, if that was lately, or else to its last.
// A sample that stands for many periods is dated across the time in which they were spent.
#ifndef CAMEO_AGENT_SOURCES_CPU_ATTRIBUTION_H
#define CAMEO_AGENT_SOURCES_CPU_ATTRIBUTION_H

#include "agent/sources/source.h"

typedef enum {
    CPU_DEBT_IN_USER,
    CPU_DEBT_IN_KERNEL,
    CPU_DEBT_LEFT_OVER, // has no stack, and is labelled [kernel] if none is known
    CPU_DEBT_UNSEEN,    // in the kernel, on a thread that has no timer to tell where
} cpu_debt_role;

/// A `cpu` sample's data.
typedef struct {
    cpu_debt_role role;
    uint32_t parts; ///< Unless 0, it is written as so many samples, between `since` and its time.
    uint64_t since;
} cpu_debt;

/// The record of a sample that is worth `value`. Safe in a signal handler.
recording_sample cpu_debts_sample(const cpu_accounting *ledger, int64_t value);

/// The data that spreads `value` over the time since `since`. Safe in a signal handler.
cpu_debt cpu_debts_spread(const cpu_accounting *ledger, cpu_debt_role role, int64_t value,
                          uint64_t since);

void cpu_debts_write(const source_context *context, const recording_sample *sample,
                     cameo_bytes data);

void cpu_debts_forget(const source_context *context);

#endif
