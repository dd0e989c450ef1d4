// blocked_stack.h. Calls thread_list.h and the unwinder.
#include "agent/sampling/blocked_stack.h"

#include "agent/base/os.h"
#include "agent/base/thread_list.h"

parked_finding parked_walk(uint32_t tid, unwind_start start, code_frame *frames)
{
    uint64_t cpu_time = os_thread_cpu_time(tid);
    thread_place place;
    thread_activity activity = thread_list_place(tid, &place);
    if (activity != THREAD_WAITING)
        return (parked_finding){.state = activity == THREAD_RUNNING ? PARKED_RUNNING : PARKED_GONE};
    unwind_result walk = unwind_parked(start, place.sp, place.pc, frames, UNWIND_MAX_FRAMES);
    if (os_thread_cpu_time(tid) != cpu_time)
        return (parked_finding){.state = PARKED_WOKE};
    return (parked_finding){PARKED_WAITING, cpu_time, walk};
}
