"""Each C sample of the kit's docs is built into a profiler, and does what its page says."""

import re

import pytest

from harness.paths import BUILD, CAMEO, ROOT
from harness.process import Running, run

pytestmark = [pytest.mark.linux, pytest.mark.runtimes(10)]

# What a page leaves to its reader. `@N` in a frame is the page's Nth sample.
PRELUDE = r"""
#include <cameo.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#define PROFILER(...) CAMEO_PROFILER("5a0c9e37-42d1-4b86-9f7a-c3e81d2b6054", __VA_ARGS__)
#define IS(id, name) (strcmp(CAMEO_TRY(cameo_function_name(s, id)), name) == 0)
#define ON_JIT(name) static cameo_hr name(cameo_scope *s, cameo_function_id id, bool safe_to_block)

__attribute__((constructor)) static void keep_order(void) { setvbuf(stdout, NULL, _IONBF, 0); }

static void *scoped(void *job)
{
    cameo_scope s;
    cameo_scope_open(&s);
    printf("thread: %s\n", cameo_hr_name(((cameo_hr(*)(cameo_scope *))job)(&s)));
    cameo_scope_close(&s);
    return NULL;
}

static void on_own_thread(cameo_hr (*job)(cameo_scope *))
{
    pthread_t thread;
    pthread_create(&thread, NULL, scoped, (void *)job);
    pthread_join(thread, NULL);
}
"""

KIT = r"""
@2
static cameo_hr on_class(cameo_scope *s, cameo_class_id id)
{
    if (strcmp(cameo_class_name(s, id).value, "Shop.Till") != 0)
        return CAMEO_OK;
    return list_types(s, CAMEO_TRY(cameo_get_class_id_info(s, id)).module);
}
@1
"""

NAMES = r"""
@1
static void inspect(const cameo_signature_type *type) { printf("takes %d\n", type->element); }
ON_JIT(on_jit)
{
    if (!IS(id, "Shop.Till.Find(int)"))
        return on_jit_started(s, id, safe_to_block);
    cameo_function_metadata it = CAMEO_TRY(cameo_get_token_and_metadata_from_function(s, id));
    cameo_bytes blob = CAMEO_TRY(cameo_md_get_method_props(s, it.md, it.token)).signature;
    @2
    @3
    printf("this %d, value %d, built %d\n", has_this, returns_value,
           built.size == 5 && memcmp(built.data, "\0\2\1\x08\x0e", 5) == 0);
    return CAMEO_OK;
}
PROFILER(.jit_compilation_started = on_jit);
"""

OBJECTS = r"""
@1
static cameo_hr record(cameo_scope *s, cameo_stack stack)
{
    CAMEO_FOR_EACH (cameo_frame, frame, stack.frames)
        printf("stopped in %s\n", CAMEO_TRY(cameo_function_name(s, frame.function)));
    return CAMEO_OK;
}
@4
static cameo_hr on_thrown(cameo_scope *s, cameo_object_id exception)
{
    CAMEO_CHECK(on_exception(s, exception));
    cameo_object_id list = CAMEO_TRY(cameo_object_read_field(s, exception, "Items")).object;
    cameo_class_id list_class = CAMEO_TRY(cameo_get_class_from_object(s, list));
    @2
    printf("count %d\n", (int)count);
    @3
    return CAMEO_OK;
}
ON_JIT(on_jit)
{
    if (IS(id, "Shop.Till.Close()"))
        on_own_thread(dump_threads);
    return CAMEO_OK;
}
static cameo_hr start(cameo_scope *s)
{
    return cameo_event_mask_add(s, CAMEO_ENABLE_STACK_SNAPSHOT, 0);
}
PROFILER(.initialize = start, .exception_thrown = on_thrown, .jit_compilation_started = on_jit);
"""

FAST_HOOKS = r"""
@1
static cameo_hr end(cameo_scope *s) { printf("calls %ld\n", calls); return CAMEO_OK; }
PROFILER(.initialize = on_initialize, .shutdown = end);
"""

SLOW_HOOKS = r"""
@1
@2
static cameo_hr start(cameo_scope *s)
{
    return cameo_hooks_install(s, &(cameo_hooks){.choose = choose, .enter_with_info = show});
}
PROFILER(.initialize = start);
"""

EVENTS = r"""
@1
ON_JIT(on_jit)
{
    if (!IS(id, "Shop.Till.Close()"))
        return CAMEO_OK;
    CAMEO_CHECK(cameo_event_subscribe(s, "My-Profiler", 0, CAMEO_EVENT_LEVEL_VERBOSE).hr);
    @2
    return CAMEO_OK;
}
static cameo_hr on_any_event(cameo_scope *s, const cameo_event *event)
{
    cameo_event_record it = CAMEO_TRY(cameo_event_read(s, event));
    if (strcmp(it.name, "Scored") == 0)
        printf("%s scored %d\n", CAMEO_TRY(cameo_event_get_string(s, &it, "Who")),
               (int)CAMEO_TRY(cameo_event_get_i64(s, &it, "Score")));
    return on_event(s, event);
}
PROFILER(.initialize = on_initialize, .event_pipe_event_delivered = on_any_event,
         .jit_compilation_started = on_jit);
"""

IL_EDITS = r"""
static cameo_module_id module;
static cameo_method_def method;
static cameo_hr ask(cameo_scope *s)
{
    @2
    return reverted.items[0];
}
static cameo_hr never_null(cameo_scope *s, cameo_il *il, void *data)
{
    @3
    return CAMEO_OK;
}
static cameo_hr list_calls(cameo_scope *s)
{
    @4
    return CAMEO_OK;
}
static cameo_hr probe(cameo_scope *s, cameo_il *il, void *data)
{
    @5
    return CAMEO_OK;
}
static cameo_hr on_rejit(cameo_scope *s, cameo_module_id in, cameo_method_def token,
                         cameo_function_control control)
{
    if (in.value != module.value || token.value != method.value)
        return CAMEO_OK;
    return cameo_il_rewrite_rejit(s, in, token, control, probe, NULL);
}
ON_JIT(on_jit)
{
    if (IS(id, "Shop.Till.Main()")) {
        module = CAMEO_TRY(cameo_get_function_info(s, id)).module;
        method = CAMEO_TRY(cameo_get_function_info(s, id)).token;
        return list_calls(s);
    }
    if (IS(id, "Shop.Till.Close()"))
        on_own_thread(ask);
    if (IS(id, "Shop.Till.Find(int)"))
        return cameo_il_rewrite(s, id, never_null, NULL);
    return IS(id, "Shop.Till.Reserve()") ? cameo_il_rewrite(s, id, probe, NULL) : CAMEO_OK;
}
PROFILER(.jit_compilation_started = on_jit, .get_rejit_parameters = on_rejit);
"""

# A page, a frame for its samples, and lines that must come in this order.
CASES = {
    "kit": ("kit", KIT, ["Shop.SoldOutException", "Shop.Till"]),
    "names": ("names", NAMES, ["Shop.Till.Main()", "takes 8", "this 0, value 1, built 1"]),
    "objects": (
        "objects",
        OBJECTS,
        [
            "sold out",
            "count 3",
            "Shop.Till.Reserve()",
            "stopped in Shop.Till.Main()",
            "thread: S_OK",
        ],
    ),
    "fast hooks": ("hooks", FAST_HOOKS, ["calls 5"]),
    "slow hooks": ("hooks", SLOW_HOOKS, ["4 bytes at "]),
    "events": ("eventpipe", EVENTS, ["sold out", "Zoë scored 42"]),
    "rewriting": ("il", "@1", ["Shop.Till.Main()", "ready", "Shop.Till.Find(int)"]),
    "edits": (
        "il",
        IL_EDITS,
        ["Shop.Till.Find(int)", "found []", "probe: enter", "probe: exit SoldOut", "thread: S_OK"],
    ),
}


def samples(page):
    return re.findall(r"```c\n(.*?)```", (ROOT / f"docs/kit/{page}.md").read_text(), re.DOTALL)


def build(folder, page, frame):
    source = PRELUDE + re.sub(r"@(\d)", lambda it: samples(page)[int(it[1]) - 1], frame)
    library = folder / f"lib{page}.so"
    flags = ["-Wall", "-Werror", "-Wno-unused-function", "-shared", "-fPIC", f"-I{ROOT}/include"]
    run(["cc", *flags, "-xc", "-", f"-L{BUILD}/lib", "-lcameo", "-o", library], stdin=source)
    return library


@pytest.mark.parametrize("case", CASES)
def test_samples(case, profiled, tmp_path):
    page, frame, expected = CASES[case]
    done = profiled(build(tmp_path, page, frame), "Probes")
    assert done.stderr == ""
    lines = iter(done.stdout.splitlines())
    assert all(any(it.startswith(start) for it in lines) for start in expected), done.stdout


def test_the_sample_for_attaching(app, tmp_path):
    library = build(tmp_path, "attach", "@1")
    with Running(app("Probes")) as program:
        program.expect("ready")
        assert "attached libattach.so" in run([CAMEO, "attach", library, program.pid]).stderr
        assert program.finish() == 0
        assert program.lines == ["ready", "found [null]", "closed"]


@pytest.mark.parametrize("page", {page: None for page, _, _ in CASES.values()})
def test_no_sample_is_left_out(page):
    frames = "".join(frame for name, frame, _ in CASES.values() if name == page)
    assert {int(n) for n in re.findall(r"@(\d)", frames)} == set(range(1, len(samples(page)) + 1))
