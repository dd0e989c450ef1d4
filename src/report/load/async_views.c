// Goes over the tree of recorded stacks once, from the root, and builds each one's two views from
// those of its parent. Marks may come in any order.
//
// The physical view leaves out the marks and the awaiters. The logical view starts again at each
// chain, and shows an async method as one frame: it leaves out the frames by which .NET starts or
// resumes the state machine, and the stub that the compiler left in the method's place.
//
// From .NET 11, the runtime may compile an async method itself. It then has no state machine, but
// is two methods of one name, of which one only calls the other.
#include "report/load/async_views.h"

#include "report/symbols/state_machines.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command/text_pool.h"

#include <stdlib.h>
#include <string.h>

#define COMPILER_SERVICES "System.Runtime.CompilerServices."

typedef enum {
    OTHER,
    MOVE_NEXT,
    STARTER,     // a builder's call of MoveNext, before the first suspension
    RESUMER,     // between a RESUMED mark and the method
    ENTRY_POINT, // that the compiler wraps around an async Main
} method_role;

typedef struct {
    method_role role;
    uint32_t machine; // for a stub, the MoveNext that it starts; or PROFILE_NONE
    bool calls_starter;
} function_facts;

typedef struct {
    uint32_t logical, physical;
    uint32_t caller; // while `is_resuming`, the logical stack that the method will go under
    uint8_t chain;   // a profile_chain
    bool is_awaiter, is_resuming;
    bool is_paired; // its last frame stands for both methods of a runtime async one
} views;

typedef struct {
    profile *p;
    resolver *resolver;
    function_facts *functions;
    bool wants_logical, wants_physical;
    stack_set set;
} splitter;

static method_role role_of(const profile_function *function)
{
    static const char *const resumers[] = {
        COMPILER_SERVICES, "System.Threading.ExecutionContext.Run", "System.Threading.Tasks.Task.",
        "System.Threading.Tasks.Task<", NULL};
    const char *raw = function->raw_name;
    if (function->kind != PROFILE_MANAGED)
        return OTHER;
    char *method = state_machine_method(raw);
    bool is_move_next = method;
    free(method);
    if (is_move_next)
        return MOVE_NEXT;
    if (str_starts_with(raw, COMPILER_SERVICES) && strstr(raw, "MethodBuilder") &&
        (strstr(raw, ".Start<") || strstr(raw, "Builder.MoveNext<")))
        return STARTER;
    if (str_starts_with_any(raw, resumers))
        return RESUMER;
    return strstr(raw, ".<Main>(") ? ENTRY_POINT : OTHER;
}

/// The function at the leaf of a recorded stack; PROFILE_NONE for the root and for a mark.
static uint32_t function_at(const profile *p, uint32_t stack)
{
    return p->stacks[stack].frame < p->frame_count ? profile_leaf(p, stack) : PROFILE_NONE;
}

// A name alone does not tell a stub from an overload, so it must have been seen to call MoveNext.
static void find_stubs(splitter *s)
{
    const profile *p = s->p;
    uint32_t *callers = memory_new(p->stack_count, sizeof *callers); // the last that is no starter
    index_map tried = {0};
    callers[0] = PROFILE_NONE;
    for (uint32_t i = 1; i < p->stack_count; i++) {
        uint32_t function = function_at(p, i), caller = callers[p->stacks[i].parent];
        method_role role = function == PROFILE_NONE ? OTHER : s->functions[function].role;
        callers[i] = role == STARTER ? caller : function;
        if (role == STARTER && caller != PROFILE_NONE)
            s->functions[caller].calls_starter = true;
        if (role == MOVE_NEXT && caller != PROFILE_NONE && s->functions[caller].role != MOVE_NEXT &&
            map_intern(&tried, map_pair(caller, function), i) == i &&
            state_machine_is_started_by(p->functions[function].raw_name,
                                        p->functions[caller].raw_name))
            s->functions[caller].machine = function;
    }
    map_free(&tried);
    free(callers);
}

static uintptr_t bare_name_key(const profile *p, uint32_t function)
{
    char *name = state_machine_bare_name(p->functions[function].raw_name);
    uintptr_t key = (uintptr_t)text_intern(p->text, name);
    free(name);
    return key;
}

// Or to call a starter, if only one state machine has its name. A lambda needs only its name.
static void find_stubs_by_name(splitter *s)
{
    const uint32_t several = MAP_ABSENT - 1;
    index_map machines = {0};
    for (uint32_t i = 0; i < s->p->function_count; i++) {
        uintptr_t key = s->functions[i].role == MOVE_NEXT ? bare_name_key(s->p, i) : 0;
        if (key && map_intern(&machines, key, i) != i)
            map_set(&machines, key, several);
    }
    for (uint32_t i = 0; i < s->p->function_count; i++) {
        function_facts *facts = &s->functions[i];
        const char *raw = s->p->functions[i].raw_name;
        if ((!facts->calls_starter && !strstr(raw, ".<")) || facts->role == MOVE_NEXT ||
            facts->machine != PROFILE_NONE)
            continue;
        uint32_t machine = map_get(&machines, bare_name_key(s->p, i));
        if (machine < several &&
            (facts->calls_starter ||
             state_machine_is_named_after(s->p->functions[machine].raw_name, raw)))
            facts->machine = machine;
    }
    map_free(&machines);
}

static uint32_t add_marker(splitter *s, const char *name)
{
    return stack_set_add(&s->set, 0, resolver_named_frame(s->resolver, name, PROFILE_UNKNOWN));
}

static views add_mark(splitter *s, views v, uint32_t mark)
{
    if (mark == RECORDING_ASYNC_RESUMED)
        return (views){v.logical, v.physical, v.logical, v.chain, .is_resuming = true};
    v = (views){.physical = v.physical, .chain = PROFILE_CHAIN_FOLLOWED, .is_awaiter = true};
    if (mark != RECORDING_ASYNC_NOT_AWAITED && mark != RECORDING_ASYNC_BLOCKED_ON) {
        v.chain = PROFILE_CHAIN_BROKEN;
        if (s->wants_logical)
            v.logical = add_marker(s, mark == RECORDING_ASYNC_TOO_DEEP ? "[more awaiters]"
                                                                       : "[unknown awaiter]");
    }
    return v;
}

/// The stack that the frame of the state machine `machine` goes under, in place of `stack`.
static uint32_t skip_stub(const splitter *s, uint32_t stack, uint32_t machine)
{
    const profile_stack *stacks = s->set.stacks;
    const profile_frame *frames = s->p->frames;
    if (stack && frames[stacks[stack].frame].function == machine &&
        frames[stacks[stack].frame].is_stub)
        stack = stacks[stack].parent;
    // Once Main has been suspended, it is a root.
    uint32_t caller = stack ? frames[stacks[stack].frame].function : PROFILE_NONE;
    return stack && s->p->functions[caller].kind == PROFILE_MANAGED &&
                   s->functions[caller].role == ENTRY_POINT
               ? 0
               : stack;
}

static bool is_other_of_pair(const splitter *s, const views *v, const profile_frame *frame)
{
    if (!frame->method || !v->logical || v->is_paired)
        return false;
    const profile_frame *caller = &s->p->frames[s->set.stacks[v->logical].frame];
    return caller->function == frame->function && caller->method &&
           caller->method != frame->method && !caller->awaits;
}

static void add_logical(splitter *s, views *v, uint32_t index)
{
    profile_frame frame = s->p->frames[index];
    function_facts facts = s->functions[frame.function];
    bool is_managed = s->p->functions[frame.function].kind == PROFILE_MANAGED;
    v->is_paired = is_other_of_pair(s, v, &frame);
    if (v->is_awaiter) {
        frame.awaits = is_managed;
        index = resolver_add_frame(s->resolver, frame);
    } else if (facts.role == STARTER) {
        return;
    } else if (v->is_resuming && facts.role != RESUMER) {
        v->is_resuming = false;
        if (is_managed)
            v->logical = v->caller;
    } else if (v->is_paired) {
        v->logical = s->set.stacks[v->logical].parent;
    } else if (facts.role == MOVE_NEXT) {
        v->logical = skip_stub(s, v->logical, frame.function);
    }
    if (facts.machine != PROFILE_NONE && !v->is_awaiter)
        index = resolver_add_frame(
            s->resolver, (profile_frame){facts.machine, .inlined = frame.inlined, .is_stub = true});
    v->logical = stack_set_add(&s->set, v->logical, index);
}

static views add_frame(splitter *s, views v, uint32_t frame)
{
    if (frame >= RESOLVER_FIRST_MARK)
        return add_mark(s, v, frame - RESOLVER_FIRST_MARK);
    if (s->wants_logical)
        add_logical(s, &v, frame);
    if (s->wants_physical && !v.is_awaiter)
        v.physical = stack_set_add(&s->set, v.physical, frame);
    return v;
}

static void move_samples(splitter *s, const views *all, profile_sample *samples, size_t count)
{
    for (profile_sample *sample = samples; count--; sample++) {
        views v = all[sample->stack];
        // A suspended method is on no thread.
        uint32_t physical = v.is_awaiter && s->wants_logical ? v.logical : v.physical;
        uint32_t shown = s->p->physical ? physical : v.logical;
        uint32_t other = s->p->physical ? v.logical : physical;
        sample->stack = shown ? shown : add_marker(s, "[unknown]");
        if (s->p->has_both_views)
            sample->other_stack = other ? other : add_marker(s, "[unknown]");
        sample->chain = v.chain;
    }
}

void async_views_split(profile *p, resolver *r)
{
    splitter s = {
        .p = p,
        .resolver = r,
        .functions = memory_new(p->function_count, sizeof *s.functions),
        .wants_logical =
            !p->physical || p->has_both_views || p->events[RECORDING_EVENT_AWAIT].sample_count,
        .wants_physical = p->physical || p->has_both_views,
    };
    bool differ = resolver_has_marks(r);
    for (size_t i = 0; i < p->function_count; i++) {
        s.functions[i] = (function_facts){role_of(&p->functions[i]), .machine = PROFILE_NONE};
        differ |= p->has_awaiters && s.wants_logical &&
                  (s.functions[i].role == STARTER || s.functions[i].role == MOVE_NEXT);
    }
    for (size_t i = 0; i < p->frame_count && s.wants_logical; i++)
        differ |= p->frames[i].method != 0;
    p->has_both_views &= differ;
    if (differ) {
        find_stubs(&s);
        find_stubs_by_name(&s);
        s.set = stack_set_new();
        views *all = memory_new(p->stack_count, sizeof *all);
        for (size_t i = 1; i < p->stack_count; i++)
            all[i] = add_frame(&s, all[p->stacks[i].parent], p->stacks[i].frame);
        for (profile_event *e = p->events; e < p->events + RECORDING_EVENT_COUNT; e++) {
            for (size_t i = 0; i < e->snapshot_count; i++)
                move_samples(&s, all, e->snapshots[i].samples, e->snapshots[i].sample_count);
            move_samples(&s, all, e->samples, e->sample_count); // the filter has not yet run
        }
        free(all);
        free(p->stacks);
        p->stacks = stack_set_finish(&s.set, &p->stack_count);
    }
    free(s.functions);
}
