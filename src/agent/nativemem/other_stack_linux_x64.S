// other_stack_call: keeps the caller's stack pointer in the frame pointer.
    .text
    .globl other_stack_call
    .hidden other_stack_call
    .type other_stack_call, @function
other_stack_call:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rdx, %rsp
    call *%rsi
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
    .size other_stack_call, . - other_stack_call

    .section .note.GNU-stack, "", @progbits
