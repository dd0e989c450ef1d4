// Finds a stack for the kernel time that a thread still owes when its clocks stop: the one where it
// last left the kernel, if that was lately, or else its last. Runs on the worker.
#ifndef CAMEO_AGENT_SOURCES_CPU_DEBTS_H
#define CAMEO_AGENT_SOURCES_CPU_DEBTS_H

#include "agent/sources/source.h"

/// The one byte of a `cpu` sample's data.
enum {
    CPU_DEBT_IN_USER,
    CPU_DEBT_IN_KERNEL,
    CPU_DEBT_LEFT_OVER, // has no stack, and is labelled [kernel] if none is known
};

void cpu_debts_write(const source_context *context, const recording_sample *sample,
                     cameo_bytes data);

void cpu_debts_forget(const source_context *context);

#endif
