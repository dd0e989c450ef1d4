// Walks a stack: for each frame, finds its code, and steps to its caller by that code's tables or,
// when it has none, by a guess that is checked. Calls the code index and the steppers; no libc.
#include "agent/unwind/unwind.h"

#include "agent/unwind/cfi.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/instruction_scan.h"
#include "agent/unwind/pdata.h"
#include "agent/unwind/unwind_cache.h"

#include <errno.h>

// Not 0, which in a frame pointer marks the root.
#define UNKNOWN_REGISTER ((uintptr_t)1)

// A return address may lie just past its function. The other way round, when the runtime turns a
// fault into an exception it presents the faulting instruction as a return address, and that may
// be a method's first.
static code_entry *find_code(const cpu_state *state)
{
    code_entry *code = state->interrupted ? NULL : code_index_find(state->pc - 1);
    return code ? code : code_index_find(state->pc);
}

// The JIT never ends a function with a call, so a return address needs no adjusting here.
static bool find_managed(const code_entry *code, cpu_state *state, pdata_function *function)
{
    if (!code || code->kind == CODE_LIBRARY || !pdata_find(&code->functions, state->pc, function))
        return false;
    state->interrupted |= state->pc == function->start;
    return true;
}

static bool moved_up(const cpu_state *state, const cpu_state *caller)
{
    if (caller->interrupted) // the handler may have had a stack of its own
        return true;
    bool may_be_frameless = cpu.link != 0 && state->interrupted;
    return cpu_sp(caller) > cpu_sp(state) || (may_be_frameless && cpu_sp(caller) == cpu_sp(state));
}

static bool may_be_returned_to(uintptr_t address)
{
    cached_step known;
    return unwind_cache_find(address, &known) || code_index_find(address - 1) ||
           code_index_find(address) || cpu_follows_call(address) || cpu_is_signal_return(address);
}

static bool is_plausible(const cpu_state *state, const cpu_state *caller)
{
    return moved_up(state, caller) && (caller->interrupted || may_be_returned_to(caller->pc));
}

static bool returns_to_known_code(uintptr_t address)
{
    return code_index_find(address - 1) && cpu_follows_call(address);
}

// Stubs have no tables and no frame, though some push a word or two.
static bool guess_frameless(cpu_state *state)
{
    if (cpu.link != 0) {
        uintptr_t address = state->registers[cpu.link] & cpu.address_mask;
        if (!returns_to_known_code(address))
            return false;
        cpu_return_to(state, address);
        return true;
    }
    for (size_t i = 0; i <= cpu.stub_words; i++) {
        uintptr_t slot = cpu_sp(state) + i * sizeof slot;
        uintptr_t address = 0;
        if (cpu_load(state, slot, &address) && returns_to_known_code(address)) {
            state->registers[cpu.sp] = slot + sizeof slot;
            cpu_return_to(state, address);
            return true;
        }
    }
    return false;
}

static bool guess_frame_pointer(cpu_state *state)
{
    uintptr_t fp = state->registers[cpu.fp];
    uintptr_t address = 0;
    if (fp < cpu_sp(state) || !cpu_load(state, fp + sizeof fp, &address) ||
        !cpu_follows_call(address & cpu.address_mask) ||
        !cpu_load(state, fp, &state->registers[cpu.fp]))
        return false;
    state->registers[cpu.sp] = fp + 2 * sizeof fp;
    cpu_return_to(state, address);
    return true;
}

static bool guess(cpu_state *state)
{
    if (cpu_is_signal_return(state->pc)) {
        state->is_running = false;
        return cpu_step_signal(state);
    }
    return (state->interrupted && guess_frameless(state)) || guess_frame_pointer(state);
}

static cfi_result step_native(const eh_frame *table, const cpu_state *state, cpu_state *caller)
{
    cfi_result result = cfi_step(table, state, caller);
    eh_function function;
    if (result != CFI_FAILED || eh_frame_find(table, state->pc - !state->interrupted, &function) ||
        cpu_is_signal_return(state->pc))
        return result;
    return instruction_scan_step(state, caller);
}

// `function` is NULL outside managed code.
static cfi_result step(const code_entry *code, const pdata_function *function, cpu_state *state)
{
    cpu_state caller = *state;
    cfi_result result = CFI_FAILED;
    if (function)
        result = pdata_step(function, &caller) ? CFI_STEPPED : CFI_FAILED;
    else if (code && code->kind == CODE_LIBRARY)
        result = step_native(&code->library->frames, state, &caller);

    if (result == CFI_AT_ROOT)
        return result;
    if (result == CFI_STEPPED && is_plausible(state, &caller)) {
        *state = caller;
        return result;
    }
    if (result == CFI_STEPPED && !state->doubted)
        state->doubted = caller.pc;
    if (guess(state))
        return CFI_STEPPED;
    // Start-up code that has no tables marks the root the old way, by clearing the frame pointer.
    bool is_root = code && code->kind == CODE_LIBRARY && result == CFI_FAILED &&
                   !state->interrupted && state->registers[cpu.fp] == 0;
    return is_root ? CFI_AT_ROOT : CFI_FAILED;
}

// The kernel does not report a waiting thread's frame pointer. Usually some callee has saved it; if
// none has, the first function that needs it has its frame record searched for. That is just past
// the locals that its prolog made room for, unless it took more. Locals are full of dead records,
// so one that is further off must return to a call of this very function, or to managed code.
static void find_frame_pointer(const code_entry *code, cpu_state *state)
{
    enum {
        SAVED_REGISTERS = 8 * sizeof(uintptr_t),
        MAX_DISTANCE = 64 * 1024
    };
    eh_function native = {0};
    if (code && code->kind == CODE_LIBRARY)
        eh_frame_find(&code->library->frames, state->pc - 1, &native);
    uintptr_t first = cpu_sp(state) + (native.start ? cpu_min_frame_size(native.start) : 0);
    for (uintptr_t fp = first; fp < first + MAX_DISTANCE; fp += sizeof fp) {
        uintptr_t address = 0;
        if (!cpu_load(state, fp + sizeof fp, &address))
            return;
        address &= cpu.address_mask;
        const code_entry *caller = code_index_find(address - 1);
        uintptr_t saved = 0;
        if (!caller && !state->doubted && cpu_load(state, fp, &saved) &&
            saved - (fp + 1) < MAX_DISTANCE && address - first > MAX_DISTANCE &&
            cpu_follows_call(address))
            state->doubted = address;
        if (!caller)
            continue;
        bool is_likely = fp < first + SAVED_REGISTERS || caller->kind != CODE_LIBRARY;
        if (is_likely ? cpu_follows_call(address) : cpu_follows_call_of(address, native.start)) {
            state->registers[cpu.fp] = fp;
            return;
        }
    }
}

static code_frame frame_of(code_entry *code, const cpu_state *state)
{
    uintptr_t pc = state->interrupted ? state->pc : state->pc - 1;
    if (!code || pc < code->start)
        return code_frame_at(pc);
    code_entry_mark_sampled(code);
    return code_frame_in(code->handle, pc - code->start);
}

code_frame unwind_frame_at(uintptr_t address)
{
    unsigned ticket = code_index_enter();
    code_frame frame =
        frame_of(code_index_find(address), &(cpu_state){.pc = address, .interrupted = true});
    code_index_leave(ticket);
    return frame;
}

typedef struct {
    cpu_state state;
    bool may_use_cache, has_used_cache;
    bool must_restart;
} walker;

// The frame that a step has left.
typedef struct {
    code_frame frame;
    bool is_managed;
} passed_frame;

static bool find_cached(walker *w, cached_step *cached)
{
    uintptr_t pc = w->state.pc;
    if (!w->may_use_cache || w->state.interrupted)
        return false;
    if (unwind_cache_find(pc, cached))
        return true;

    code_entry *code = find_code(&w->state);
    pdata_function function;
    bool managed = find_managed(code, &w->state, &function);
    if (!code || w->state.interrupted)
        return false;
    unwind_cache_outcome outcome =
        unwind_cache_derive(code, managed ? &function : NULL, pc, cached);
    w->must_restart = outcome == UNWIND_CACHE_NEEDS_MORE && w->has_used_cache;
    if (outcome != UNWIND_CACHE_DERIVED)
        return false;
    cached->frame = frame_of(code, &w->state);
    unwind_cache_store(code, pc, cached);
    return true;
}

static cfi_result step_by_cache(walker *w, passed_frame *passed)
{
    cached_step cached;
    unwind_cache_caller caller;
    if (!find_cached(w, &cached))
        return CFI_FAILED;
    *passed = (passed_frame){cached.frame, cached.is_managed};
    if (cached.is_root)
        return CFI_AT_ROOT;
    if (!unwind_cache_apply(&cached, &w->state, &caller) || caller.sp <= cpu_sp(&w->state) ||
        !may_be_returned_to(caller.pc))
        return CFI_FAILED;
    w->state.registers[cpu.sp] = caller.sp;
    w->state.registers[cpu.fp] = caller.fp;
    cpu_return_to(&w->state, caller.pc);
    w->has_used_cache = true;
    return CFI_STEPPED;
}

// Not inlined, so that its stack frame is not added to that of deriving a cached step.
__attribute__((noinline)) static cfi_result step_by_tables(cpu_state *state, passed_frame *passed)
{
    code_entry *code = find_code(state);
    pdata_function function;
    bool managed = find_managed(code, state, &function);
    *passed = (passed_frame){frame_of(code, state), managed};

    cfi_result result = step(code, managed ? &function : NULL, state);
    if (result != CFI_FAILED || !state->bounds->copy ||
        state->registers[cpu.fp] != UNKNOWN_REGISTER)
        return result;
    find_frame_pointer(code, state);
    return step(code, managed ? &function : NULL, state);
}

static void put_frame(unwind_output out, size_t index, code_frame frame, uintptr_t sp)
{
    out.frames[index] = frame;
    if (out.stack_pointers)
        out.stack_pointers[index] = sp;
}

static unwind_result walk(walker *w, bool from_managed, unwind_output out)
{
    unwind_result result = {.end = UNWIND_TRUNCATED};
    while (result.count + 1 < out.capacity && !w->must_restart && result.end == UNWIND_TRUNCATED) {
        passed_frame passed;
        uintptr_t sp = cpu_sp(&w->state);
        cfi_result stepped = step_by_cache(w, &passed);
        if (stepped == CFI_FAILED)
            stepped = step_by_tables(&w->state, &passed);
        if (passed.is_managed && from_managed && !result.has_managed)
            result.count = 0;
        result.has_managed |= passed.is_managed;
        put_frame(out, result.count++, passed.frame, sp);
        if (stepped == CFI_AT_ROOT || stepped == CFI_FAILED)
            result.end = stepped == CFI_AT_ROOT ? UNWIND_COMPLETE : UNWIND_BROKEN;
    }
    result.doubted = w->state.doubted;
    if (result.end != UNWIND_COMPLETE)
        put_frame(
            out, result.count++,
            result.end == UNWIND_BROKEN ? code_frame_at(0) : (code_frame){CODE_FRAME_TRUNCATED}, 0);
    return result;
}

// A rare frame needs a register that the cached steps above it have left stale.
static unwind_result walk_guarded(const cpu_state *start, bool from_managed, unwind_output out)
{
    int saved_errno = errno;
    unsigned ticket = code_index_enter();
    walker w = {.state = *start, .may_use_cache = true};
    unwind_result result = walk(&w, from_managed, out);
    if (w.must_restart) {
        w.state = *start;
        w.may_use_cache = w.must_restart = false;
        result = walk(&w, from_managed, out);
    }
    code_index_leave(ticket);
    errno = saved_errno;
    return result;
}

unwind_result unwind_context(const void *ucontext, unwind_bounds *bounds, unwind_output out)
{
    unwind_bounds unverified = {0};
    cpu_state state = {.bounds = bounds ? bounds : &unverified};
    cpu_from_context(&state, ucontext);
    state.is_running = true;
    return walk_guarded(&state, false, out);
}

__attribute__((noinline)) unwind_result unwind_here(unwind_start start, unwind_bounds *bounds,
                                                    unwind_output out)
{
    unwind_bounds unverified = {0};
    cpu_state state = {.bounds = bounds ? bounds : &unverified};
    cpu_capture(&state);
    return walk_guarded(&state, start == UNWIND_FROM_MANAGED, out);
}

unwind_result unwind_from(unwind_origin origin, unwind_bounds *bounds, unwind_output out)
{
    unwind_bounds unverified = {0};
    cpu_state state = *origin.registers;
    state.bounds = bounds ? bounds : &unverified;
    unwind_result result = walk_guarded(&state, false, out);
    uint32_t first = 0;
    while (first + 1 < result.count && out.stack_pointers[first] < origin.first_sp)
        first++;
    result.count -= first;
    for (uint32_t i = 0; i < result.count; i++)
        put_frame(out, i, out.frames[first + i], out.stack_pointers[first + i]);
    return result;
}

unwind_result unwind_blocked(unwind_start start, uintptr_t sp, uintptr_t pc, unwind_output out)
{
    uintptr_t page[MEMORY_PAGE / sizeof(uintptr_t)];
    unwind_bounds bounds = {.copy = page};
    cpu_state state = {.pc = pc, .interrupted = true, .bounds = &bounds};
    state.registers[cpu.sp] = sp;
    state.registers[cpu.fp] = UNKNOWN_REGISTER;
    return walk_guarded(&state, start == UNWIND_FROM_MANAGED, out);
}
