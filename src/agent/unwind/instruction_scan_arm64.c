// On arm64 this does nothing: the walk's own guesses are enough, by the link register and the frame
// record.
#include "agent/unwind/instruction_scan.h"

cfi_result instruction_scan_step(const cpu_state *state, cpu_state *caller)
{
    (void)state, (void)caller;
    return CFI_FAILED;
}
