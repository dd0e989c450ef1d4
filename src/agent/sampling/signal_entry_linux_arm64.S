// Moves a signal handler to a free stack of the agent's. Each stack's top word marks it as taken.
#include "agent/sampling/signal_entry.h"

    .text
    .balign 4
    .globl signal_entry
    .hidden signal_entry
    .type signal_entry, %function
signal_entry:
    .cfi_startproc
    hint 34 // bti c
    ldr w9, [x1, SIGNAL_ENTRY_CODE_OFFSET]
    cmn w9, SIGNAL_ENTRY_FROM_TGKILL
    b.eq .Lpass_on
    adrp x9, .Lstacks + SIGNAL_ENTRY_STACK_SIZE - 16
    add x9, x9, :lo12:.Lstacks + SIGNAL_ENTRY_STACK_SIZE - 16
    mov w10, SIGNAL_ENTRY_STACKS
.Ltry:
    ldaxr w11, [x9]
    cbnz w11, .Lnext
    stxr w11, w10, [x9]
    cbz w11, .Ltaken
    b .Ltry
.Lnext:
    add x9, x9, SIGNAL_ENTRY_STACK_SIZE
    subs w10, w10, 1
    b.ne .Ltry
    ret

.Ltaken:
    // sigreturn restores every register, so the handler need keep none.
    mov x19, sp
    .cfi_def_cfa_register x19
    mov x20, x30
    .cfi_register x30, x20
    mov sp, x9
    adrp x9, signal_entry_handler
    ldr x9, [x9, :lo12:signal_entry_handler]
    blr x9
    mov x9, sp
    mov sp, x19
    .cfi_def_cfa_register sp
    mov x30, x20
    .cfi_restore x30
    stlr wzr, [x9]
    ret

.Lpass_on:
    adrp x9, signal_entry_next
    add x9, x9, :lo12:signal_entry_next
    ldr x16, [x9, w0, uxtw 3]
    cbz x16, .Lignore
    br x16
.Lignore:
    ret
    .cfi_endproc
    .size signal_entry, . - signal_entry

    // An unwinder knows a signal frame by these exact words, with no unwind table for the one before.
    nop
    .globl signal_entry_return
    .hidden signal_entry_return
    .type signal_entry_return, %function
signal_entry_return:
    mov x8, 139
    svc 0
    .size signal_entry_return, . - signal_entry_return

    .bss
    .balign 16
.Lstacks:
    .zero SIGNAL_ENTRY_STACKS * SIGNAL_ENTRY_STACK_SIZE

    .section .note.GNU-stack, "", %progbits
