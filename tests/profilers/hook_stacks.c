// Walks the stack in the hooks of Reentered's Leaf, and when Reenter is compiled, between them.
#include <cameo.h>
#include <stdio.h>
#include <string.h>

// With a scope of its own, so that the answer cannot depend on the one that the hook was given.
static cameo_hr print_stack(const char *where)
{
    cameo_scope s;
    cameo_scope_open(&s);
    const cameo_stack_result stack = cameo_stack_walk_current(&s);
    printf("%s %s", where, cameo_hr_name(stack.hr));
    CAMEO_FOR_EACH (cameo_frame, frame, stack.value.frames) {
        const char *name = cameo_function_name(&s, frame.function).value;
        if (strstr(name, "Program.") == name)
            printf(" %s", name + strlen("Program."));
    }
    printf("\n");
    fflush(stdout);
    cameo_scope_close(&s);
    return CAMEO_OK;
}

static cameo_hr enter(cameo_scope *s, cameo_function_id function, void *data, cameo_elt_info call)
{
    (void)s, (void)function, (void)data, (void)call;
    return print_stack("enter");
}

static cameo_hr leave(cameo_scope *s, cameo_function_id function, void *data, cameo_elt_info call)
{
    (void)s, (void)function, (void)data, (void)call;
    return print_stack("leave");
}

static cameo_hr choose(cameo_scope *s, cameo_function_id function, bool *hook, void **data)
{
    (void)data;
    const char *name = CAMEO_TRY(cameo_function_name(s, function));
    *hook = strcmp(name, "Program.Leaf()") == 0;
    return strcmp(name, "Program.Reenter()") == 0 ? print_stack("choose") : CAMEO_OK;
}

static cameo_hr on_initialize(cameo_scope *s)
{
    CAMEO_CHECK(cameo_event_mask_add(s, CAMEO_ENABLE_STACK_SNAPSHOT, 0));
    return cameo_hooks_install(
        s, &(cameo_hooks){.choose = choose, .enter_with_info = enter, .leave_with_info = leave});
}

CAMEO_PROFILER("e3b6f021-7c4a-49d8-b15e-90a7d34c8f63", .initialize = on_initialize);
