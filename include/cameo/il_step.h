/// Steps through a method's IL where it lies, for reading that needs no list. These calls allocate
/// nothing and never call the runtime, so they suit any thread. Any bytes are safe.
///
///     cameo_bytes code = CAMEO_TRY(cameo_il_find_code(body));
///     for (cameo_il_step step = {0}; step.next_offset < code.size;) {
///         step = CAMEO_TRY(cameo_il_step_at(code, step.next_offset));
///         puts(cameo_il_opcode_name(step.opcode));
///     }
#ifndef CAMEO_IL_STEP_H
#define CAMEO_IL_STEP_H

#include <cameo/il_opcodes.h>
#include <cameo/types.h>

/// One instruction, in its general form. A prefix is a step of its own. The operand is not checked.
typedef struct cameo_il_step {
    cameo_il_opcode opcode;
    uint32_t next_offset; ///< Where the instruction ends.
    union {
        /// A number or an index; a branch's target, as an offset; or how many targets a `switch`
        /// has. Those are the 4-byte numbers just before `next_offset`, and count from it.
        int64_t integer;
        float real32;      ///< `ldc.r4`
        double real64;     ///< `ldc.r8`
        cameo_token token; ///< A type, method, field, string or call-site signature.
    };
} cameo_il_step;
CAMEO_RESULT(cameo_il_step);

/// The instructions of a body, such as cameo_get_il_function_body gives: the part of it between its
/// header and its clauses. Fails with CAMEO_E_INVALIDPROGRAM if the header is malformed.
CAMEO_MUST_USE cameo_bytes_result cameo_il_find_code(cameo_bytes body);

/// The instruction that starts at `offset` in `code`. Fails with CAMEO_E_INVALIDPROGRAM if there is
/// no known opcode there, or if the instruction runs past the end.
CAMEO_MUST_USE cameo_il_step_result cameo_il_step_at(cameo_bytes code, uint32_t offset);

#endif
