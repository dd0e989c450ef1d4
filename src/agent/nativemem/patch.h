// Puts a detour into code that other threads may be running, and takes it out. One thread at a
// time.
#ifndef CAMEO_AGENT_NATIVEMEM_PATCH_H
#define CAMEO_AGENT_NATIVEMEM_PATCH_H

#include "agent/nativemem/detour.h"

typedef struct {
    detour plan;
    uintptr_t stub;
    uint8_t replaced[DETOUR_MAX_JUMP];
} patch;

/// Makes the stub, which is never freed: a thread may be in it at any later time. It does not yet
/// change the function. False if the function cannot have a detour, or there is no room near it.
bool patch_prepare(patch *p, const detour_function *function, uintptr_t handler,
                   const void *context);

/// These two change the code only if it is as they expect, so another tool's change stays. They
/// leave its page's protection as they found it. Return 0 or an errno, which is EBUSY after such a
/// change.
int patch_apply(const patch *p);
int patch_remove(const patch *p);

/// What patch_apply would return, with nothing changed.
int patch_try(const patch *p);

bool patch_is_applied(const patch *p);

#endif
