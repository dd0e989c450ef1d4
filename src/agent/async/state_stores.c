// Matches `ldc.i4; stfld`, with or without the `dup; stloc` between them by which C# and Visual
// Basic keep the state in a local too. Calls the kit's stepper.
#include "agent/async/state_stores.h"

#include <cameo/il_step.h>

bool state_stores_next(cameo_bytes code, state_store *store)
{
    int copies = 0; // of the last constant, on top of the IL's stack
    while (store->next_offset < code.size) {
        cameo_il_step_result read = cameo_il_step_at(code, store->next_offset);
        if (cameo_failed(read.hr))
            return false;
        cameo_il_step step = read.value;
        store->offset = store->next_offset;
        store->next_offset = step.next_offset;
        if (step.opcode == CAMEO_IL_STFLD && copies == 1) {
            store->field = step.token;
            return true;
        }
        if (step.opcode == CAMEO_IL_LDC_I4) {
            store->value = (int32_t)step.integer;
            copies = 1;
        } else if (copies && (step.opcode == CAMEO_IL_DUP || step.opcode == CAMEO_IL_STLOC)) {
            copies += step.opcode == CAMEO_IL_DUP ? 1 : -1;
        } else {
            copies = 0;
        }
    }
    return false;
}
