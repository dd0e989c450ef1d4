// Keeps a method's first failure, and formats its message. Calls the scope.
#include "kit/il/il.h"

#include <stdarg.h>
#include <stdio.h>

bool cameo__il_fail(cameo_il *il, cameo_hr status, const char *format, ...)
{
    if (!il_ok(il))
        return false;
    il->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(il->error, sizeof il->error, format, arguments);
    va_end(arguments);
    return false;
}

bool cameo__il_reject(cameo_il *il, const cameo_il_instruction *instruction, const char *problem)
{
    const char *name = cameo_il_opcode_name(instruction->opcode);
    const cameo_il_instruction *known = instruction;
    while (known && known->original_offset == CAMEO_IL_NO_OFFSET)
        known = known->previous;
    if (!known)
        return cameo__il_fail(il, CAMEO_E_INVALIDPROGRAM, "new %s at the start %s", name, problem);
    return cameo__il_fail(
        il, CAMEO_E_INVALIDPROGRAM, "%s%s %s IL_%04x %s", known == instruction ? "" : "new ", name,
        known == instruction ? "at" : "after", (unsigned)known->original_offset, problem);
}

bool cameo__il_check_status(cameo_il *il, cameo_hr status, const char *step)
{
    if (cameo_failed(status))
        cameo__il_fail(il, status, "cannot %s: %s", step, cameo_hr_message(status));
    return il_ok(il);
}

void *cameo__il_alloc(cameo_il *il, size_t count, size_t size)
{
    if (!il_ok(il))
        return NULL;
    void *memory = cameo_scope_alloc_array(il->scope, count, size);
    if (!memory)
        cameo__il_fail(il, CAMEO_E_OUTOFMEMORY, "out of memory");
    return memory;
}

cameo_hr cameo_il_status(const cameo_il *il)
{
    return il->status;
}

const char *cameo_il_error(const cameo_il *il)
{
    return il->error;
}
