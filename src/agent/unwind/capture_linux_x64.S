// cpu_capture: stores the registers that outlive a call, by DWARF number.
    .text
    .globl cpu_capture
    .hidden cpu_capture
    .type cpu_capture, @function
cpu_capture:
    .cfi_startproc
    mov %rbx, 3*8(%rdi)
    mov %rbp, 6*8(%rdi)
    lea 8(%rsp), %rax
    mov %rax, 7*8(%rdi)
    mov %r12, 12*8(%rdi)
    mov %r13, 13*8(%rdi)
    mov %r14, 14*8(%rdi)
    mov %r15, 15*8(%rdi)
    mov (%rsp), %rax
    mov %rax, 32*8(%rdi)
    ret
    .cfi_endproc
    .size cpu_capture, . - cpu_capture

    .section .note.GNU-stack, "", @progbits
