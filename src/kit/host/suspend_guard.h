// Guards the calls that harm the program if they meet a suspension.
#ifndef KIT_HOST_SUSPEND_GUARD_H
#define KIT_HOST_SUSPEND_GUARD_H

#include <stdbool.h>

// Call it as a profiler is loaded, before its initialize.
void cameo__suspend_guard_start(bool attached, bool is_main);

#endif
