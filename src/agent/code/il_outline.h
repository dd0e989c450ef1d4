// The calls and statements of a method's IL, found in one pass. Allocates nothing.
#ifndef CAMEO_AGENT_CODE_IL_OUTLINE_H
#define CAMEO_AGENT_CODE_IL_OUTLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t offset;
    uint32_t token;
    bool is_virtual; // made by callvirt
} il_call;

/// It ends with a store, a branch or a return. One that follows a call with no result is not told
/// apart from that call's.
typedef struct {
    uint32_t start;
    /// One more than the index of its call, if all else in it only passes variables and constants
    /// to that call and uses the result, as in `sum += Area(shape)`. Otherwise 0.
    uint32_t sole_call;
    bool reads_last_store; // the variable that the statement before it wrote
} il_statement;

/// The arrays are in order of offset.
typedef struct {
    il_call *calls;
    il_statement *statements;
    size_t call_count, statement_count;
} il_outline;

/// Outlines a body, header first; any bytes are safe. With `outline` zeroed, only counts. Call it
/// again with arrays of those counts to fill them.
void il_outline_read(const uint8_t *body, size_t size, il_outline *outline);

#endif
