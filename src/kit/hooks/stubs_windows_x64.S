// The hook stubs for Windows x64. The JIT passes the id in rcx, and may have a return value, a
// hidden argument or a tail call's arguments live, so each stub keeps every volatile register.

    .intel_syntax noprefix

    .set HOMES, 32                      // the callee's room for its four register arguments
    .set INTEGERS, HOMES + 6 * 16
    .set FRAME, INTEGERS + 64

// EACH_REGISTER vector, integer: applies one macro to each register of its kind, with its place.
.macro EACH_REGISTER vector, integer
    .irp n, 0, 1, 2, 3, 4, 5
    \vector xmm\n, (HOMES+16*\n)
    .endr
    .set .Lat, INTEGERS
    .irp register, rax, rcx, rdx, r8, r9, r10, r11
    \integer \register, .Lat
    .set .Lat, .Lat + 8
    .endr
.endm

.macro SAVE_VECTOR register, at
    movaps [rsp + \at], \register
.endm
.macro SAVE_INTEGER register, at
    mov [rsp + \at], \register
.endm
.macro LOAD_VECTOR register, at
    movaps \register, [rsp + \at]
.endm
.macro LOAD_INTEGER register, at
    mov \register, [rsp + \at]
.endm

.macro STUB name, target
    .text
    .globl \name
    .p2align 4
    .seh_proc \name
\name:
    push rbp
    .seh_pushreg rbp
    mov rbp, rsp
    .seh_setframe rbp, 0
    .seh_endprologue
    and rsp, -16                        // the JIT does not promise C's alignment in a prolog
    sub rsp, FRAME

    EACH_REGISTER SAVE_VECTOR, SAVE_INTEGER
    call \target
    EACH_REGISTER LOAD_VECTOR, LOAD_INTEGER

    lea rsp, [rbp]                      // the unwinder knows an epilog by this form, not by `leave`
    pop rbp
    ret
    .seh_endproc
.endm

STUB cameo__enter_stub, cameo__enter_hook
STUB cameo__leave_stub, cameo__leave_hook
STUB cameo__tailcall_stub, cameo__tailcall_hook
