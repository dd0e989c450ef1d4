// The assembly stubs that jitted code calls, and the C functions that they call in turn.
#ifndef KIT_HOOKS_STUBS_H
#define KIT_HOOKS_STUBS_H

#include <cameo/types.h>

// What the runtime is given in place of a function's id, and hands back to each hook.
typedef struct cameo__hooked {
    cameo_function_id function;
    void *data;
} cameo__hooked;

// Not callable from C: each takes its argument where the JIT puts it, and keeps every register
// that can hold an argument or a return value.
void cameo__enter_stub(void);
void cameo__leave_stub(void);
void cameo__tailcall_stub(void);

void cameo__enter_hook(const cameo__hooked *hooked);
void cameo__leave_hook(const cameo__hooked *hooked);
void cameo__tailcall_hook(const cameo__hooked *hooked);

#endif
