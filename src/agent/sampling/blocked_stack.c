// Reads a blocked thread's registers from /proc, walks its stack, and checks that it has not run.
#include "agent/sampling/blocked_stack.h"

#include "agent/base/os.h"
#include "agent/base/thread_list.h"

blocked_stack_result blocked_stack_walk(uint32_t tid, unwind_start start, code_frame *frames)
{
    uint64_t cpu_time = os_thread_cpu_time(tid);
    thread_position position;
    thread_activity activity = thread_list_position(tid, &position);
    if (activity != THREAD_WAITING)
        return (blocked_stack_result){.state = activity == THREAD_RUNNING ? BLOCKED_STACK_RUNNING
                                                                          : BLOCKED_STACK_GONE};
    unwind_result walk = unwind_blocked(start, position.sp, position.pc, frames, UNWIND_MAX_FRAMES);
    if (os_thread_cpu_time(tid) != cpu_time)
        return (blocked_stack_result){.state = BLOCKED_STACK_WOKE};
    return (blocked_stack_result){BLOCKED_STACK_WAITING, cpu_time, walk};
}
