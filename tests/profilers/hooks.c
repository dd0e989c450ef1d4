// Hooks the methods of Hooked.Subjects, clobbering every register that C lets it, and prints
// counts. HOOKS=info takes the slower path, and also adds up each first argument and return value.
// HOOKS=frames asks for frames, which the fast path cannot give. HOOKS=bare asks for nothing else,
// and installs a hook of its own.
#include "kit/base/last_error.h"

#include <cameo.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct subject {
    cameo_function_id function;
    char name[200];
    long enters, leaves, tailcalls;
    int64_t arguments, results;
} subject;

static subject subjects[64];
static size_t subject_count;

static void clobber_registers(void)
{
#if defined(__x86_64__)
    __asm__ volatile(".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n mov $-1, %%\\r\n .endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n pcmpeqd %%xmm\\n, %%xmm\\n\n .endr" ::
                         : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "xmm0",
                           "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
#else
    char text[100];
    snprintf(text, sizeof text, "%g %g %g %d %d %d %d %d", 1.5, 2.5, 3.5, 1, 2, 3, 4, 5);
#endif
}

static void count(long *counter)
{
    ++*counter;
    CAMEO__SET_LAST_ERROR(EDOM);
    clobber_registers();
}

static void enter(cameo_function_id function, void *data)
{
    subject *it = data;
    if (function.value == it->function.value)
        count(&it->enters);
}

static void leave(cameo_function_id function, void *data)
{
    (void)function;
    count(&((subject *)data)->leaves);
}

static void tailcall(cameo_function_id function, void *data)
{
    (void)function;
    count(&((subject *)data)->tailcalls);
}

static int64_t first_word(cameo_argument_range range)
{
    int64_t word = 0;
    memcpy(&word, (const void *)range.start,
           range.length < sizeof word ? range.length : sizeof word);
    return word;
}

static cameo_hr enter_with_info(cameo_scope *s, cameo_function_id function, void *data,
                                cameo_elt_info call)
{
    subject *it = data;
    cameo_enter_info info = CAMEO_TRY(cameo_get_function_enter3_info(s, function, call));
    if (strstr(it->name, "Integers") && info.arguments.count == 7)
        it->arguments += first_word(info.arguments.items[0]) + first_word(info.arguments.items[6]);
    return CAMEO_OK;
}

static cameo_hr leave_with_info(cameo_scope *s, cameo_function_id function, void *data,
                                cameo_elt_info call)
{
    subject *it = data;
    cameo_leave_info info = CAMEO_TRY(cameo_get_function_leave3_info(s, function, call));
    if (strstr(it->name, "Integers"))
        it->results += first_word(info.value);
    return CAMEO_OK;
}

static cameo_hr choose(cameo_scope *s, cameo_function_id function, bool *hook, void **data)
{
    const char *name = CAMEO_TRY(cameo_function_name(s, function));
    *hook = strstr(name, "Hooked.Subjects.") == name;
    if (!*hook)
        return CAMEO_OK;
    size_t i = 0;
    while (i < subject_count && subjects[i].function.value != function.value)
        i++;
    if (i == subject_count) {
        subjects[subject_count++].function = function;
        name += strlen("Hooked.Subjects.");
        memcpy(subjects[i].name, name, strcspn(name, "("));
    }
    *data = &subjects[i];
    return CAMEO_OK;
}

static atomic_long bare_calls, bare_arguments;

// Where the kit's buffer is about to be.
static __attribute__((noinline)) void dirty_stack(void)
{
    volatile unsigned char below[2048];
    for (size_t i = 0; i < sizeof below; i++)
        below[i] = 0x11;
}

static void CAMEO_CALL enter_bare(uintptr_t id, cameo_elt_info call)
{
    if (bare_calls >= 100)
        return;
    cameo_scope s;
    cameo_scope_open(&s);
    dirty_stack();
    cameo_enter_info_result info =
        cameo_get_function_enter3_info(&s, (cameo_function_id){id}, call);
    bare_calls += cameo_succeeded(info.hr);
    bare_arguments += info.value.arguments.count > 0;
    cameo_scope_close(&s);
}

static cameo_hr on_initialize(cameo_scope *s)
{
    cameo_hooks hooks = {.choose = choose, .enter = enter, .leave = leave, .tailcall = tailcall};
    const char *mode = getenv("HOOKS");
    if (mode && strcmp(mode, "info") == 0) {
        hooks.enter_with_info = enter_with_info;
        hooks.leave_with_info = leave_with_info;
    }
    if (mode && strcmp(mode, "frames") == 0)
        CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_ENABLE_FRAME_INFO, 0));
    if (mode && strcmp(mode, "bare") == 0) {
        CAMEO_CHECK(cameo_set_event_mask(s, CAMEO_MONITOR_ENTERLEAVE | CAMEO_ENABLE_FRAME_INFO));
        return cameo_set_enter_leave_function_hooks3_with_info(s, enter_bare, NULL, NULL);
    }
    CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_DISABLE_INLINING, 0));
    CAMEO_CHECK(cameo_hooks_install(s, &hooks));
    return cameo_failed(cameo_hooks_install(s, &hooks)) ? CAMEO_OK : CAMEO_E_UNEXPECTED;
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    (void)s;
    if (bare_calls)
        printf("calls with arguments %ld\n", (long)bare_arguments);
    for (const subject *it = subjects; it < subjects + subject_count; it++)
        printf("hooked %s %ld %ld %ld %lld %lld\n", it->name, it->enters, it->leaves, it->tailcalls,
               (long long)it->arguments, (long long)it->results);
    fflush(stdout);
    return CAMEO_OK;
}

CAMEO_PROFILER("a3d1b9e2-07c4-4c55-9e68-2f4b8d7a1c01", .initialize = on_initialize,
               .shutdown = on_shutdown);
