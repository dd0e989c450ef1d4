// Defines the variables that the entry's assembly reads, and checks the offsets that it assumes.
#include "agent/sampling/signal_entry.h"

#include <stddef.h>

_Static_assert(offsetof(siginfo_t, si_code) == SIGNAL_ENTRY_CODE_OFFSET, "signal_entry reads it");
_Static_assert(SI_TKILL == -SIGNAL_ENTRY_FROM_TGKILL, "signal_entry compares with it");

signal_handler *_Atomic signal_entry_handler;
signal_handler *_Atomic signal_entry_next[SIGNAL_ENTRY_NUMBERS];
