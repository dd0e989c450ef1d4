// On arm64 the walk's own guesses serve, by the link register and the frame record.
#include "agent/unwind/instruction_scan.h"

cfi_result instruction_scan_step(const cpu_state *state, cpu_state *caller)
{
    (void)state, (void)caller;
    return CFI_FAILED;
}
