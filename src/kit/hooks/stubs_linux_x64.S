// The hook stubs for System V x64. The JIT calls the enter stub from a prolog with the arguments
// live and the id in r14, and the other two with the return value live and the id in rdi.

    .intel_syntax noprefix

// STUB name, target, id, vectors, registers...: keeps xmm0 up to `vectors`, and the registers.
.macro STUB name, target, id, vectors, registers:vararg
    .section .text.\name, "ax", @progbits
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
    push rbp
    .cfi_def_cfa_offset 16
    .cfi_offset rbp, -16
    mov rbp, rsp
    .cfi_def_cfa_register rbp
    and rsp, -16                // the JIT does not promise C's alignment in a prolog
    sub rsp, 16 * \vectors + 80

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n < \vectors
    movaps [rsp + 16 * \n], xmm\n
    .endif
    .endr
    .set .Lat, 16 * \vectors
    .irp register, \registers
    mov [rsp + .Lat], \register
    .set .Lat, .Lat + 8
    .endr

    mov rdi, \id
    call \target

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n < \vectors
    movaps xmm\n, [rsp + 16 * \n]
    .endif
    .endr
    .set .Lat, 16 * \vectors
    .irp register, \registers
    mov \register, [rsp + .Lat]
    .set .Lat, .Lat + 8
    .endr

    leave
    .cfi_def_cfa rsp, 8
    ret
    .cfi_endproc
    .size \name, . - \name
.endm

STUB cameo__enter_stub, cameo__enter_hook, r14, 8, rdi, rsi, rdx, rcx, r8, r9, rax, r10, r11
STUB cameo__leave_stub, cameo__leave_hook, rdi, 2, rax, rdx
STUB cameo__tailcall_stub, cameo__tailcall_hook, rdi, 8, rdi, rsi, rdx, rcx, r8, r9, rax, r10, r11

    .section .note.GNU-stack, "", @progbits
