// Wraps each method of IlWrap's Subjects twice: in calls to its Probe, and then in calls to C.
#include <cameo.h>
#include <stdio.h>
#include <string.h>

static unsigned long entries, exits, mismatched; // the program has one thread

static uint64_t on_enter(void *context)
{
    mismatched += context != &entries;
    return ++entries - exits;
}

static void on_leave(void *context, uint64_t depth)
{
    mismatched += context != &entries || depth != entries - exits++;
}

static void on_leave_alone(void *context, uint64_t state)
{
    mismatched += context != &entries || state != 0;
    exits++;
}

static void add_tail_prefixes(cameo_il *il)
{
    for (cameo_il_instruction *i = cameo_il_first(il); i && i->next; i = i->next) {
        bool call = i->opcode == CAMEO_IL_CALL || i->opcode == CAMEO_IL_CALLVIRT ||
                    i->opcode == CAMEO_IL_CALLI;
        if (call && i->next->opcode == CAMEO_IL_RET) {
            cameo_il_before(il, i);
            cameo_il_emit(il, CAMEO_IL_TAIL);
        }
    }
}

static cameo_hr wrap(cameo_scope *s, cameo_il *il, void *full_name)
{
    cameo_il_method method = cameo_il_get_method(il);
    const char *name = CAMEO_TRY(cameo_md_get_method_props(s, method.md, method.token)).name;
    if (strcmp(name, "Jump") == 0) {
        cameo_il_clear(il);
        cameo_il_emit_text(il, CAMEO_IL_JMP, "string Subjects.Plain::Sign(int32)");
    } else if (strstr(full_name, ".Tails.") || strcmp(name, "Other") == 0 ||
               strcmp(name, "Pick") == 0) {
        add_tail_prefixes(il);
    }
    cameo_il_wrapper wrapper = cameo_il_wrap(il, CAMEO_IL_WRAP_EXCEPTION);
    cameo_il_emit_text(il, CAMEO_IL_LDSTR, name);
    cameo_il_emit_text(il, CAMEO_IL_CALL, "void Probe::Enter(string)");
    cameo_il_after(il, wrapper.exit);
    cameo_il_emit_text(il, CAMEO_IL_LDSTR, name);
    cameo_il_emit_int(il, CAMEO_IL_LDLOC, wrapper.exception);
    cameo_il_emit_text(il, CAMEO_IL_CALL, "void Probe::Exit(string, object)");
    if (strcmp(name, "Factorial") == 0) {
        cameo_il_wrap_calls(il, NULL, on_leave_alone, &entries);
        cameo_il_wrap_calls(il, on_enter, NULL, &entries);
    }
    cameo_il_wrap_calls(il, on_enter, on_leave, &entries);
    return CAMEO_OK;
}

static cameo_hr on_compiling(cameo_scope *s, cameo_function_id function, bool safe_to_block)
{
    (void)safe_to_block;
    const char *name = CAMEO_TRY(cameo_function_name(s, function));
    bool subject = strncmp(name, "Subjects.", strlen("Subjects.")) == 0;
    return subject ? cameo_il_rewrite(s, function, wrap, (void *)name) : CAMEO_OK;
}

static cameo_hr on_initialize(cameo_scope *s)
{
    return cameo_event_mask_add(s, CAMEO_DISABLE_INLINING, 0);
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    (void)s;
    fprintf(stderr, "entries=%lu exits=%lu mismatched=%lu\n", entries, exits, mismatched);
    return CAMEO_OK;
}

CAMEO_PROFILER("a1f0c3de-1100-4c6e-8b11-7d52e9a40003", .initialize = on_initialize,
               .jit_compilation_started = on_compiling, .shutdown = on_shutdown);
