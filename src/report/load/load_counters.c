// Keeps the counters that this version knows.
#include "report/load/load_counters.h"

#include "util/command/memory.h"

void load_counter(profile *p, const recording_counter *recorded)
{
    if (recorded->kind && recorded->kind < RECORDING_COUNTER_COUNT)
        APPEND(p->counters, p->counter_count, *recorded);
}
