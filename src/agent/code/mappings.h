// Lists the process's memory mappings. Calls libc only.
#ifndef CAMEO_AGENT_CODE_MAPPINGS_H
#define CAMEO_AGENT_CODE_MAPPINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uintptr_t start, end;
    bool executable, writable;
    bool may_hold_image;  // a private mapping
    bool may_hold_jitted; // of no file but the runtime's own
    bool is_anonymous_data;
    bool is_shared;
} mapping;

/// Calls `visit` for each readable mapping, by rising address.
void mappings_visit(void (*visit)(const mapping *m, void *context), void *context);

#endif
