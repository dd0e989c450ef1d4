// The bytes of a method body (ECMA-335 II.25.4), read in place.
#ifndef KIT_IL_STEP_H
#define KIT_IL_STEP_H

#include <cameo/il_step.h>

typedef struct {
    cameo_bytes code;
    cameo_token locals;
    bool init_locals;
    bool has_section;
} il_header;

// Returns null, or what is wrong with the header.
const char *cameo__il_read_header(cameo_bytes body, il_header *header);

// If this fails, `step` has the opcode that runs past the end, or CAMEO_IL_LABEL for an unknown
// one.
bool cameo__il_step(cameo_bytes code, uint32_t offset, cameo_il_step *step);

#endif
