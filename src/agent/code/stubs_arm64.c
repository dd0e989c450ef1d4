// The byte patterns that begin the runtime's arm64 stubs, as seen in .NET 10. Each instruction is
// four bytes, low first.
#include "agent/code/stubs.h"

#define LDR_LITERAL "......58"
#define BR \
    "...." \
    "1fd6"

const stub_pattern stub_patterns[] = {
    // ldr x9, cell; ldrh w10, [x9]
    {STUB_CALL_COUNTING, 40, LDR_LITERAL "2a014079"},
    // ldr x13, [x0]; adr x9, type
    {STUB_INTERFACE, 32,
     "0d0040f9"
     "......10"},
    // ldr x12, [x0]; add x9, x12, x12, lsr 12
    {STUB_INTERFACE, 160,
     "0c0040f9"
     "89314c8b"},
    // ldr x9, [x0]; ldr x9, [x9, chunk]
    {STUB_VIRTUAL, 24,
     "090040f9"
     "29....f9"},
    // ldr x16, [x0, target]; add x11, x0, target
    {STUB_DELEGATE, 48,
     "101040f9"
     "0b800091"},
    // mov x9, x0; ldr x0, [x0, dictionary]
    {STUB_LOOKUP, 72,
     "09000091"
     "00....f9"},
    // adr x8, data; then a load of it and of the target, or of the result
    {STUB_LOOKUP, 12,
     "......10"
     "..31..a."},
    {STUB_LOOKUP, 8, LDR_LITERAL "c0035fd6"},
    // dmb ishld, before the rest of a call stub
    {STUB_CALL, 4, "bf3903d5" LDR_LITERAL LDR_LITERAL BR},
    // add x0, x0, 8
    {STUB_UNBOXING, 32, "00200091"},
    // stlr x15, [x14], in a page of its own
    {STUB_WRITE_BARRIER, 255, "cffd9fc8"},
    // ldr x10, target; ldr x12, method; br x10
    {STUB_CALL, 12, LDR_LITERAL LDR_LITERAL BR},
    // ldr x11, target; br x11
    {STUB_CALL, 8, LDR_LITERAL BR},
    {STUB_NONE, 0, NULL},
};
