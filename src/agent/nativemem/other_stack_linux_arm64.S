// other_stack_call: keeps the caller's stack pointer in the frame pointer.
    .text
    .balign 4
    .globl other_stack_call
    .hidden other_stack_call
    .type other_stack_call, %function
other_stack_call:
    .cfi_startproc
    stp x29, x30, [sp, -16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov x29, sp
    .cfi_def_cfa_register x29
    mov sp, x2
    blr x1
    mov sp, x29
    ldp x29, x30, [sp], 16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
    ret
    .cfi_endproc
    .size other_stack_call, . - other_stack_call

    .section .note.GNU-stack, "", %progbits
