// The first instructions of the sampling signals' handler, in assembly: they use none of the
// interrupted stack, and call signal_entry_handler on a stack of the agent's.
#ifndef CAMEO_AGENT_SAMPLING_SIGNAL_ENTRY_H
#define CAMEO_AGENT_SAMPLING_SIGNAL_ENTRY_H

// A handler takes the first stack that is free, so few are ever touched. With none free it returns,
// and the thread's next sample carries the time.
#define SIGNAL_ENTRY_STACKS 256
#define SIGNAL_ENTRY_STACK_SIZE 32768
#define SIGNAL_ENTRY_NUMBERS 65

#define SIGNAL_ENTRY_CODE_OFFSET 8 // of si_code in siginfo_t
#define SIGNAL_ENTRY_FROM_TGKILL 6 // SI_TKILL, negated

#ifndef __ASSEMBLER__

#include <signal.h>

typedef void signal_handler(int number, siginfo_t *info, void *ucontext);

signal_handler signal_entry;

/// Set before signal_entry is installed.
extern signal_handler *_Atomic signal_entry_handler;

/// What the handler returns to: the sigreturn call, as unwinders know it.
void signal_entry_return(void);

/// By signal number: the handler for a signal that tgkill sent, or NULL to ignore it.
extern signal_handler *_Atomic signal_entry_next[SIGNAL_ENTRY_NUMBERS];

#endif
#endif
