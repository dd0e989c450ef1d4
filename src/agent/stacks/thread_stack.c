// The code map starts with no jitted code. A walk guesses its way through such frames, their code
// is then added, and the next walk is exact. So the cost depends on the stacks alone.
#include "agent/stacks/thread_stack.h"

#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/heap/epoch.h"
#include "agent/requests/request_labels.h"
#include "agent/stacks/pauses.h"

enum {
    MAX_WALKS = 64,
    MAX_READINGS = 16 // of the heap, each of which may meet a new class
};

static void begin(thread_stack *stack)
{
    stack->epoch = heap_epoch();
    stack->code_time = pauses_code_time();
}

static void read_context(thread_stack *stack)
{
    sample_context *context = &stack->walked.context;
    stack_view view = thread_stack_view(stack);
    sample_context_clear(context);
    if (!stack->walk.has_managed || !heap_classes_are_usable() || !heap_epoch_holds(stack->epoch))
        return;
    context->running = async_running_find(&view, &context->chain);
    request_labels_of_stack(stack->epoch, &view, &context->chain, NULL, context->labels);
    if (!heap_epoch_holds(stack->epoch))
        sample_context_clear(context);
}

void thread_stack_walk_own(thread_stack *stack, const void *ucontext)
{
    begin(stack);
    stack->position = (thread_position){0};
    stack->walk = unwind_context(ucontext, NULL, walked_stack_output(&stack->walked));
    read_context(stack);
}

// Unknown if its code may have been freed.
static code_frame find_frame(cameo_scope *s, const thread_stack *stack, uintptr_t address)
{
    if (!pauses_hold_code(stack->code_time))
        return code_frame_at(0);
    code_map_add_code_at(s, address);
    code_frame frame = unwind_frame_at(address);
    pauses_release_code();
    return frame;
}

// Returns whether a new walk would differ. A walk doubts an unknown caller that has faulted, or
// whose frame it had to search for.
static bool add_code(cameo_scope *s, thread_stack *stack)
{
    uintptr_t doubted = stack->walk.doubted;
    code_frame before = unwind_frame_at(doubted);
    bool has_changed = doubted && find_frame(s, stack, doubted).bits != before.bits;
    for (code_frame *frame = stack->walked.frames; frame < stack->walked.frames + stack->walk.count;
         frame++) {
        uintptr_t address = frame->bits & ~CODE_FRAME_IS_ADDRESS;
        if (frame->bits == CODE_FRAME_TRUNCATED || !(frame->bits & CODE_FRAME_IS_ADDRESS) ||
            !address)
            continue;
        code_frame known = find_frame(s, stack, address);
        has_changed |= known.bits != frame->bits;
        *frame = known;
    }
    return has_changed;
}

bool thread_stack_complete(cameo_scope *s, thread_stack *stack)
{
    bool has_new_code = add_code(s, stack);
    return !heap_learn_queued(s) && !has_new_code;
}

bool thread_stack_walk_waiting(cameo_scope *s, thread_stack *stack, thread_position position,
                               uint64_t cpu_time)
{
    stack->position = position;
    for (int walks = 1;; walks++) {
        begin(stack);
        stack->walk = unwind_blocked(UNWIND_FROM_CALLER, position.sp, position.pc,
                                     walked_stack_output(&stack->walked));
        if (os_thread_cpu_time(stack->tid) != cpu_time)
            return false;
        if (!add_code(s, stack) || walks == MAX_WALKS)
            break;
    }
    for (int i = 0; i == 0 || (i < MAX_READINGS && heap_learn_queued(s)); i++)
        read_context(stack);
    return true;
}
