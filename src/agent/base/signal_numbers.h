// The three signals that can ask a thread for a sample. signals_linux.c says why these.
#ifndef CAMEO_AGENT_BASE_SIGNAL_NUMBERS_H
#define CAMEO_AGENT_BASE_SIGNAL_NUMBERS_H

#include <stdbool.h>

enum {
    SIGNAL_ON_CURRENT_STACK = 32,
    SIGNAL_ON_ALTERNATE_STACK = 33,
    SIGNAL_MASKED_IN_FAULTS = 16, // SIGSTKFLT, also on the alternate stack
};

static inline bool signal_is_for_sampling(int number)
{
    return number == SIGNAL_ON_CURRENT_STACK || number == SIGNAL_ON_ALTERNATE_STACK ||
           number == SIGNAL_MASKED_IN_FAULTS;
}

#endif
