// Moves a signal handler to a free stack of the agent's. Each stack's top word marks it as taken.
#include "agent/sampling/signal_entry.h"

    .text
    .globl signal_entry
    .hidden signal_entry
    .type signal_entry, @function
signal_entry:
    .cfi_startproc
    endbr64
    cmpl $-SIGNAL_ENTRY_FROM_TGKILL, SIGNAL_ENTRY_CODE_OFFSET(%rsi)
    je .Lpass_on
    lea .Lstacks + SIGNAL_ENTRY_STACK_SIZE - 16(%rip), %rax
    mov $SIGNAL_ENTRY_STACKS, %ecx
.Ltry:
    lock btsl $0, (%rax)
    jnc .Ltaken
    add $SIGNAL_ENTRY_STACK_SIZE, %rax
    dec %ecx
    jnz .Ltry
    ret

.Ltaken:
    // sigreturn restores every register, so the handler need keep none.
    mov %rsp, %rbx
    .cfi_def_cfa_register %rbx
    mov %rax, %rsp
    call *signal_entry_handler(%rip)
    mov %rsp, %rax
    mov %rbx, %rsp
    .cfi_def_cfa_register %rsp
    movl $0, (%rax)
    ret

.Lpass_on:
    lea signal_entry_next(%rip), %rax
    mov %edi, %ecx
    mov (%rax, %rcx, 8), %rax
    test %rax, %rax
    jz .Lignore
    jmp *%rax
.Lignore:
    ret
    .cfi_endproc
    .size signal_entry, . - signal_entry

    // An unwinder knows a signal frame by these exact bytes, with no unwind table for the one before.
    nop
    .globl signal_entry_return
    .hidden signal_entry_return
    .type signal_entry_return, @function
signal_entry_return:
    movq $15, %rax
    syscall
    .size signal_entry_return, . - signal_entry_return

    .bss
    .balign 16
.Lstacks:
    .zero SIGNAL_ENTRY_STACKS * SIGNAL_ENTRY_STACK_SIZE

    .section .note.GNU-stack, "", @progbits
