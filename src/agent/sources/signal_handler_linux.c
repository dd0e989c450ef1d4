// The sampling signals' handler: notes a thread that is short of stack, and passes the signal to
// the `cpu` source. A test proves that agent_on_signal can reach nothing that locks or allocates,
// so it and all below it must make direct calls only.
#include "agent/sources/signal_handler.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/sampling/alternate_stack.h"
#include "agent/sampling/signals.h"
#include "agent/sources/cpu.h"
#include "agent/unwind/cpu.h"
#include "agent/unwind/memory.h"

#include <errno.h>
#include <string.h>
#include <ucontext.h>

enum {
    // Far more than a signal's frame, so that a growing stack is seen before it matters.
    MIN_STACK_ROOM = 32 * 1024,
};

static void check_stack(agent_thread *thread, ucontext_t *context)
{
    if (!thread->has_enlarged_stack)
        alternate_stack_enlarge();
    thread->has_enlarged_stack = true;

    cpu_state state = {0};
    cpu_from_context(&state, context);
    uintptr_t sp = cpu_sp(&state);
    bool is_on_alternate = sp - (uintptr_t)context->uc_stack.ss_sp < context->uc_stack.ss_size;
    if (thread->is_short_of_stack || is_on_alternate ||
        memory_stack_has_room(&thread->bounds, sp, MIN_STACK_ROOM))
        return;
    thread->is_short_of_stack = true;
    if (context->uc_stack.ss_size == 0) // sigreturn installs the one that the context names
        alternate_stack_provide(thread->tid, &context->uc_stack);
}

void agent_on_signal(int number, siginfo_t *info, void *ucontext)
{
    (void)number;
    if (!gate_enter())
        return;
    int saved_errno = errno;
    uint64_t blocked;
    memcpy(&blocked, &((ucontext_t *)ucontext)->uc_sigmask, sizeof blocked);
    agent_thread *thread = threads_find(os_thread_id());
    if (thread) {
        check_stack(thread, ucontext);
        cpu_on_signal(thread, signals_are_refused(thread, blocked), info, ucontext);
    }
    errno = saved_errno;
    gate_leave();
}
