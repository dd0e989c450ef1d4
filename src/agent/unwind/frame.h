// A frame as the unwinder yields it. It names a body of code, not an address, so it stays true when
// the code is freed and its address is used again. Calls nothing.
#ifndef CAMEO_AGENT_UNWIND_FRAME_H
#define CAMEO_AGENT_UNWIND_FRAME_H

#include <stdint.h>

/// Equal bits are equal frames. code_map_resolve turns it into a recording_frame.
typedef struct {
    uint64_t bits;
} code_frame;

// The bits are a code handle over an offset, or a flag over an address in no known code.
#define CODE_FRAME_OFFSET_BITS 30
#define CODE_FRAME_OFFSET_MASK ((UINT64_C(1) << CODE_FRAME_OFFSET_BITS) - 1)
#define CODE_FRAME_IS_ADDRESS (UINT64_C(1) << 63)
#define CODE_FRAME_TRUNCATED UINT64_MAX

static inline code_frame code_frame_in(uint64_t handle, uint64_t offset)
{
    return (code_frame){handle << CODE_FRAME_OFFSET_BITS | (offset & CODE_FRAME_OFFSET_MASK)};
}

static inline code_frame code_frame_at(uintptr_t address)
{
    return (code_frame){CODE_FRAME_IS_ADDRESS | (address & (UINT64_MAX >> 2))};
}

#endif
