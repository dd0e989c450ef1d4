// The four forms of hooks, a process for each. The program calls Hooks.Jump(20), which tail-calls
// Hooks.Twice(21).
#include "check.h"

enum {
    TAG = 1
};

// What the hooks saw, a letter for each call: enter, tailcall or leave, in capitals for Jump.
static char seen[16];

static void see(uintptr_t function, char in_jump, char in_twice)
{
    size_t length = strlen(seen);
    if (length + 1 < sizeof seen && function == published("&Hooks.Jump"))
        seen[length] = in_jump;
    if (length + 1 < sizeof seen && function == published("&Hooks.Twice"))
        seen[length] = in_twice;
}

static bool is_wanted(cameo_function_id function)
{
    return EQ(function, FUNCTION("Hooks.Jump")) || EQ(function, FUNCTION("Hooks.Twice")) ||
           EQ(function, FUNCTION("Wide.Params"));
}

static void enter1(uintptr_t function)
{
    see(function, 'E', 'e');
}

static void leave1(uintptr_t function)
{
    see(function, 'L', 'l');
}

static void tailcall1(uintptr_t function)
{
    see(function, 'T', 't');
}

static uintptr_t CAMEO_CALL choose(cameo_function_id function, cameo_bool32 *hook)
{
    *hook = is_wanted(function);
    return function.value;
}

static void start1(cameo_scope *s)
{
    MUST(cameo_set_function_id_mapper(s, choose));
    MUST(cameo_set_enter_leave_function_hooks(s, (cameo_naked_hook)enter1, (cameo_naked_hook)leave1,
                                              (cameo_naked_hook)tailcall1));
}

STEP(hooks1)
{
    SHOWS("set_enter_leave_function_hooks", IS(seen, "ETel"));
    GIVES(cameo_set_enter_leave_function_hooks(s, (cameo_naked_hook)enter1, NULL, NULL),
          CAMEO_E_CALL_ONLY_FROM_INIT);
}

static uintptr_t CAMEO_CALL tag(cameo_function_id function, cameo_bool32 *hook)
{
    return choose(function, hook) + TAG;
}

static void enter2(uintptr_t function, uintptr_t mapped, cameo_frame_info frame,
                   const cameo_argument_info *arguments)
{
    SHOWS("set_function_id_mapper", mapped == function + TAG, frame.value != 0,
          is_wanted((cameo_function_id){function}));
    if (function == published("&Hooks.Twice"))
        SHOWS("set_enter_leave_function_hooks2", *(int32_t *)arguments->ranges[0].start == 21);
    enter1(function);
}

static void start2(cameo_scope *s)
{
    MUST(cameo_set_function_id_mapper(s, tag));
    MUST(cameo_set_enter_leave_function_hooks2(
        s, (cameo_naked_hook)enter2, (cameo_naked_hook)leave1, (cameo_naked_hook)tailcall1));
}

STEP(hooks2)
{
    (void)s;
    SHOWS("set_enter_leave_function_hooks2", IS(seen, "ETel"));
}

static void enter3(cameo_function_id function, void *data)
{
    (void)data;
    enter1(function.value);
}

static void leave3(cameo_function_id function, void *data)
{
    (void)data;
    leave1(function.value);
}

static void tailcall3(cameo_function_id function, void *data)
{
    (void)data;
    tailcall1(function.value);
}

static cameo_hr choose3(cameo_scope *s, cameo_function_id function, bool *hook, void **data)
{
    (void)s, (void)data;
    *hook = is_wanted(function);
    return CAMEO_OK;
}

// This form needs stubs in assembly, which cameo_hooks_install supplies.
static void start3(cameo_scope *s)
{
    MUST(cameo_hooks_install(s, &(cameo_hooks){choose3, enter3, leave3, .tailcall = tailcall3}));
}

STEP(hooks3)
{
    (void)s;
    SHOWS("set_enter_leave_function_hooks3", IS(seen, "ETel"));
}

static uintptr_t CAMEO_CALL add_data(cameo_function_id function, void *data, cameo_bool32 *hook)
{
    return choose(function, hook) + (uintptr_t)data;
}

static bool holds(cameo_argument_range range, size_t number)
{
    return range.length == 4 && *(const int32_t *)range.start == (int32_t)number;
}

static bool is_frame_of(cameo_scope *s, cameo_function_id function, cameo_frame_info frame)
{
    return frame.value != 0 &&
           EQ(GET(cameo_get_function_info2(s, function, frame)).class_id, CLASS("Hooks"));
}

static void CAMEO_CALL enter_with_info(uintptr_t mapped, cameo_elt_info call)
{
    cameo_function_id function = {mapped - TAG};
    cameo_scope scope, *s = &scope;
    cameo_scope_open(s);
    SHOWS("set_function_id_mapper2", is_wanted(function));
    if (EQ(function, FUNCTION("Hooks.Twice")))
        CHECK(cameo_get_function_enter3_info(s, function, call), is_frame_of(s, function, v.frame),
              v.arguments.count == 1 && holds(v.arguments.items[0], 21));
    if (EQ(function, FUNCTION("Wide.Params")))
        CHECK(cameo_get_function_enter3_info(s, function, call), v.arguments.count == MANY_PARAMS,
              !ANY(v.arguments, !holds(it, at)));
    cameo_scope_close(s);
    enter1(function.value);
}

static void CAMEO_CALL leave_with_info(uintptr_t mapped, cameo_elt_info call)
{
    cameo_function_id function = {mapped - TAG};
    cameo_scope scope, *s = &scope;
    cameo_scope_open(s);
    if (EQ(function, FUNCTION("Hooks.Twice")))
        CHECK(cameo_get_function_leave3_info(s, function, call), is_frame_of(s, function, v.frame),
              holds(v.value, 42));
    cameo_scope_close(s);
    leave1(function.value);
}

static void CAMEO_CALL tailcall_with_info(uintptr_t mapped, cameo_elt_info call)
{
    cameo_function_id function = {mapped - TAG};
    cameo_scope scope, *s = &scope;
    cameo_scope_open(s);
    CHECK(cameo_get_function_tailcall3_info(s, function, call), is_frame_of(s, function, v));
    cameo_scope_close(s);
    tailcall1(function.value);
}

static void start_with_info(cameo_scope *s)
{
    MUST(cameo_set_function_id_mapper2(s, add_data, (void *)TAG));
    MUST(cameo_set_enter_leave_function_hooks3_with_info(s, enter_with_info, leave_with_info,
                                                         tailcall_with_info));
}

STEP(hooks_with_info)
{
    (void)s;
    SHOWS("set_enter_leave_function_hooks3_with_info", IS(seen, "ETel"));
}

#define PLAIN CAMEO_MONITOR_ENTERLEAVE
#define WITH_INFO \
    (PLAIN | CAMEO_ENABLE_FUNCTION_ARGS | CAMEO_ENABLE_FUNCTION_RETVAL | CAMEO_ENABLE_FRAME_INFO)
const topic hooks1_topic = {.name = "hooks1", .low = PLAIN, .start = start1};
const topic hooks2_topic = {.name = "hooks2", .low = WITH_INFO, .start = start2};
const topic hooks3_topic = {.name = "hooks3", .low = PLAIN, .start = start3};
const topic hooks_with_info_topic = {
    .name = "hooks_with_info", .low = WITH_INFO, .start = start_with_info};
