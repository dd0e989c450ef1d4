// The same calls lead here each time, until one of their methods is compiled again. A return
// address fixes the size of its frame, and so where the next one lies: if each is still where the
// last walk found it, a new walk would give the same frames.
#include "agent/requests/own_frame.h"

#include "agent/code/code_map.h"
#include "agent/code/watched_methods.h"
#include "agent/unwind/memory.h"

enum {
    MAX_SEARCHES = 256 // for code that is not known to be watched
};

#ifdef __x86_64__
#define CAN_REPEAT true // a return address lies just below its frame
#else
#define CAN_REPEAT false
#endif

__attribute__((no_sanitize("address"))) static uintptr_t word_below(uintptr_t address)
{
    return ((const volatile uintptr_t *)memory_at(address))[-1];
}

// Each place is read only once the ones before have shown it to be in the stack.
static bool repeat(call_path *last, uintptr_t base, own_frame *found)
{
    uint32_t version = last->version, count = last->count;
    uintptr_t start = 0, end = 0;
    for (uint32_t i = 0; i < count; i++) {
        start = end;
        end = base + last->returns[i].offset;
        uintptr_t address = last->returns[i].address;
        if (version % 2 != 0 || version != last->version ||
            (i + 1 < count && word_below(end) != address))
            return false;
    }
    *found = (own_frame){{last->frame}, start, end};
    return count && version == last->version;
}

static void remember(call_path *last, uintptr_t base, const unwind_output *walked, size_t index)
{
    uint32_t version = last->version;
    if (!CAN_REPEAT || version % 2 != 0 ||
        !atomic_compare_exchange_strong(&last->version, &version, version + 1))
        return;
    uint32_t count = 0;
    for (size_t i = 0; i <= index + 1; i++) {
        uintptr_t start = walked->stack_pointers[i];
        if (start > base) {
            last->returns[count].offset = start - base;
            last->returns[count++].address = word_below(start);
        }
    }
    last->count = count;
    last->frame = walked->frames[index].bits;
    last->version++;
}

// 0 if there is none.
static size_t index_of(const unwind_output *walked, size_t count)
{
    for (size_t i = 1; i + 1 < count && walked->stack_pointers[i + 1]; i++) {
        if (watched_methods_find(walked->frames[i]) == WATCHED_PROCESS_REQUESTS)
            return i;
    }
    return 0;
}

__attribute__((noinline)) static bool walk(cameo_scope *s, call_path *last, uintptr_t base,
                                           own_frame *found)
{
    code_frame frames[OWN_FRAME_MAX_DEPTH];
    uintptr_t stack_pointers[OWN_FRAME_MAX_DEPTH];
    unwind_output out = {frames, OWN_FRAME_MAX_DEPTH, stack_pointers};
    size_t count = unwind_here(UNWIND_FROM_CALLER, NULL, out).count;
    size_t index = index_of(&out, count);
    if (!index && last->searches < MAX_SEARCHES && ++last->searches) {
        code_map_watch_own_frames(s, frames, count);
        index = index_of(&out, count);
    }
    if (!index)
        return false;
    remember(last, base, &out, index);
    *found = (own_frame){frames[index], stack_pointers[index], stack_pointers[index + 1]};
    return true;
}

__attribute__((noinline)) bool own_frame_find(cameo_scope *s, call_path *last, own_frame *found)
{
    uintptr_t base = (uintptr_t)__builtin_frame_address(0);
    bool is_found = repeat(last, base, found) || walk(s, last, base, found);
    atomic_signal_fence(memory_order_seq_cst); // keeps this frame in place during the walk
    return is_found;
}
