// Wraps a method's body in entry and exit code. Calls the list and the imports. The result:
//
//     enter:
//     try {
//         try {                                        (only to keep the exception)
//             the body; each ret is now: stloc result; br returned
//             returned:
//             leave done
//         } filter { stloc exception; 0 } { never }    (only to keep the exception)
//     } finally { exit: }
//     done: ldloc result; ret
//     and for each tail call or jmp, a place that the body leaves to in order to make it
#include "kit/il/tail_call.h"

#include <cameo/il_import.h>
#include <cameo/il_wrap.h>

typedef struct {
    cameo_il *il;
    cameo_il_wrapper places;
    cameo_il_instruction *last; // of the body
} wrapping;

static void emit_leave(wrapping *w, cameo_il_instruction *target)
{
    // The filter may have seen an exception that a finally block then replaced with a caught one.
    if (w->places.exception != CAMEO_IL_NO_LOCAL) {
        cameo_il_emit(w->il, CAMEO_IL_LDNULL);
        cameo_il_emit_int(w->il, CAMEO_IL_STLOC, w->places.exception);
    }
    cameo_il_emit_branch(w->il, CAMEO_IL_LEAVE, target);
}

// A ret is in no try block, so a plain branch can take its place.
static void redirect_return(wrapping *w, cameo_il_instruction *ret)
{
    cameo_il_replace(w->il, ret);
    if (w->places.result != CAMEO_IL_NO_LOCAL)
        cameo_il_emit_int(w->il, CAMEO_IL_STLOC, w->places.result);
    cameo_il_emit_branch(w->il, CAMEO_IL_BR, w->places.returned);
}

// Moves a jmp or a tail call to the end of the method, past the finally block.
static void move_out(wrapping *w, cameo_il_instruction *call, il_spill spill)
{
    cameo_il *il = w->il;
    cameo_il_instruction moved = *call;
    cameo_il_instruction *outside = cameo_il_new_label(il);
    cameo_il_replace(il, call);
    for (uint32_t n = spill.count; n > 0; n--)
        cameo_il_emit_int(il, CAMEO_IL_STLOC, spill.first + n - 1);
    emit_leave(w, outside);

    cameo_il_at_end(il);
    cameo_il_place(il, outside);
    for (uint32_t n = 0; n < spill.count; n++)
        cameo_il_emit_int(il, CAMEO_IL_LDLOC, spill.first + n);
    if (moved.opcode != CAMEO_IL_JMP)
        cameo_il_emit(il, CAMEO_IL_TAIL);
    cameo_il_emit_token(il, moved.opcode, moved.token);
    if (moved.opcode != CAMEO_IL_JMP)
        cameo_il_emit(il, CAMEO_IL_RET);
}

static void redirect_tail_call(wrapping *w, cameo_il_instruction *tail)
{
    cameo_il_instruction *call = tail->next;
    bool plain = call && !il_is_prefix(tail->previous) &&
                 (call->opcode == CAMEO_IL_CALL || call->opcode == CAMEO_IL_CALLVIRT ||
                  call->opcode == CAMEO_IL_CALLI);
    il_spill spill;
    if (plain && cameo__il_add_spill(w->il, call, &spill))
        move_out(w, call, spill);
    else
        cameo_il_remove(w->il, tail);
}

static void redirect_exits(wrapping *w)
{
    // Backwards, so that what is emitted is never met again.
    for (cameo_il_instruction *i = w->last; i && il_ok(w->il); i = i->previous) {
        if (i->opcode == CAMEO_IL_RET)
            redirect_return(w, i);
        else if (i->opcode == CAMEO_IL_JMP)
            move_out(w, i, (il_spill){0});
        else if (i->opcode == CAMEO_IL_TAIL)
            redirect_tail_call(w, i);
    }
}

static cameo_il_instruction *label_here(cameo_il *il)
{
    return cameo_il_place(il, cameo_il_new_label(il));
}

static void emit_filter(wrapping *w, cameo_il_instruction *try_start)
{
    cameo_il *il = w->il;
    cameo_il_clause clause = {.kind = CAMEO_IL_CLAUSE_FILTER, .try_start = try_start};
    clause.try_end = clause.filter_start = label_here(il);
    cameo_il_emit_int(il, CAMEO_IL_STLOC, w->places.exception);
    cameo_il_emit_int(il, CAMEO_IL_LDC_I4, 0);
    cameo_il_emit(il, CAMEO_IL_ENDFILTER);
    clause.handler_start = label_here(il);
    cameo_il_emit(il, CAMEO_IL_POP);
    cameo_il_emit(il, CAMEO_IL_RETHROW);
    clause.handler_end = label_here(il);
    cameo_il_add_clause(il, clause);
}

static void emit_frame(wrapping *w)
{
    cameo_il *il = w->il;
    cameo_il_clause clause = {.kind = CAMEO_IL_CLAUSE_FINALLY};
    cameo_il_instruction *done = cameo_il_new_label(il);
    cameo_il_at_start(il);
    w->places.enter = label_here(il);
    clause.try_start = label_here(il);

    cameo_il_at_end(il);
    w->places.returned = label_here(il);
    emit_leave(w, done);
    if (w->places.exception != CAMEO_IL_NO_LOCAL)
        emit_filter(w, clause.try_start);
    clause.try_end = clause.handler_start = w->places.exit = label_here(il);
    cameo_il_emit(il, CAMEO_IL_ENDFINALLY);
    clause.handler_end = cameo_il_place(il, done);
    cameo_il_add_clause(il, clause);
    if (w->places.result != CAMEO_IL_NO_LOCAL)
        cameo_il_emit_int(il, CAMEO_IL_LDLOC, w->places.result);
    cameo_il_emit(il, CAMEO_IL_RET);
}

cameo_il_wrapper cameo_il_wrap(cameo_il *il, uint32_t flags)
{
    static const uint8_t object[] = {CAMEO_ELEMENT_TYPE_OBJECT};
    if (flags & ~(uint32_t)CAMEO_IL_WRAP_EXCEPTION)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "cameo_il_wrap has no flags 0x%x", (unsigned)flags);
    if (il->runtime_async)
        cameo__il_fail(il, CAMEO_E_NOTSUPPORTED, "a runtime-async method cannot be wrapped");
    wrapping w = {il, {.result = CAMEO_IL_NO_LOCAL, .exception = CAMEO_IL_NO_LOCAL}, il->last};
    if (il->method.returns_value)
        w.places.result = cameo__il_add_scratch_local(il, il->return_type);
    if (flags & CAMEO_IL_WRAP_EXCEPTION)
        w.places.exception = cameo__il_add_scratch_local(il, (cameo_bytes){object, sizeof object});
    emit_frame(&w);
    redirect_exits(&w);
    cameo_il_after(il, w.places.enter);
    return w.places;
}

void cameo_il_wrap_calls(cameo_il *il, cameo_il_enter_function on_enter,
                         cameo_il_exit_function on_exit, void *data)
{
    static const uint8_t uint64[] = {CAMEO_ELEMENT_TYPE_U8};
    uint32_t state = cameo__il_add_scratch_local(il, (cameo_bytes){uint64, sizeof uint64});
    if (on_exit) {
        cameo_il_after(il, cameo_il_wrap(il, 0).exit);
        cameo_il_emit_address(il, (uintptr_t)data);
        cameo_il_emit_int(il, CAMEO_IL_LDLOC, state);
        cameo_il_emit_native_call(il, (void (*)(void))on_exit, "void(native int, uint64)");
    }
    cameo_il_at_start(il);
    if (on_enter) {
        cameo_il_emit_address(il, (uintptr_t)data);
        cameo_il_emit_native_call(il, (void (*)(void))on_enter, "uint64(native int)");
    } else {
        cameo_il_emit_int(il, CAMEO_IL_LDC_I8, 0);
    }
    cameo_il_emit_int(il, CAMEO_IL_STLOC, state);
}
