// cpu_capture: stores the registers that outlive a call, by DWARF number.
    .text
    .balign 4
    .globl cpu_capture
    .hidden cpu_capture
    .type cpu_capture, %function
cpu_capture:
    .cfi_startproc
    stp x19, x20, [x0, 19*8]
    stp x21, x22, [x0, 21*8]
    stp x23, x24, [x0, 23*8]
    stp x25, x26, [x0, 25*8]
    stp x27, x28, [x0, 27*8]
    stp x29, x30, [x0, 29*8]
    mov x1, sp
    stp x1, x30, [x0, 31*8]
    ret
    .cfi_endproc
    .size cpu_capture, . - cpu_capture

    .section .note.GNU-stack, "", %progbits
