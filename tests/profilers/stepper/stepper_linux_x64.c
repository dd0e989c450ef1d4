// Walks the stack at every instruction of a stretch of a program, by the CPU's trap flag, and
// checks each walk against the calls that it has seen made. SIGUSR1 starts a stretch and SIGUSR2
// ends it. The stacks go to the recording STEPPER_OUTPUT; those that are wrong get the leaf WRONG.
#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/unwind/code_index.h"
#include "agent/unwind/unwind.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    TRAP_FLAG = 0x100,
    MAX_STEPS = 1000000,
    MAX_DEPTH = 200,
    LONGEST_CALL = 8,
};

typedef struct {
    const code_frame *frames;
    uint32_t count;
    bool wrong;
} step;

static step steps[MAX_STEPS];
static code_frame frames[MAX_STEPS * 50];
static size_t step_count, frame_count;
static unwind_bounds bounds;
static uint32_t stepped_thread;

static struct {
    uintptr_t slot, address;
} calls[MAX_DEPTH];
static size_t call_count;
static uintptr_t last_pc, last_sp;

static void follow_calls(uintptr_t pc, uintptr_t sp)
{
    while (call_count > 0 && calls[call_count - 1].slot < sp)
        call_count--;
    uintptr_t top = *(const uintptr_t *)sp;
    bool jumped = pc - last_pc > LONGEST_CALL;
    if (sp == last_sp - 8 && jumped && top - last_pc <= LONGEST_CALL && call_count < MAX_DEPTH) {
        calls[call_count].slot = sp;
        calls[call_count++].address = top;
    }
    last_pc = pc;
    last_sp = sp;
}

static uintptr_t address_of(code_frame frame)
{
    if (frame.bits & CODE_FRAME_IS_ADDRESS)
        return frame.bits & ~CODE_FRAME_IS_ADDRESS;
    return code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS)->start +
           (frame.bits & CODE_FRAME_OFFSET_MASK);
}

static bool matches_calls(const code_frame *walked, unwind_result result)
{
    if (result.end != UNWIND_COMPLETE || result.count <= call_count)
        return false;
    for (size_t i = 1; i <= call_count; i++)
        if (address_of(walked[i]) + 1 != calls[call_count - i].address)
            return false;
    return true;
}

// A trap while its signal is blocked would kill the process.
static void keep_traps_unblocked(ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    if (registers[REG_RAX] == SYS_rt_sigprocmask &&
        memcmp((const void *)registers[REG_RIP], "\x0f\x05", 2) == 0)
        registers[REG_RSI] = 0;
}

static void on_trap(int signal, siginfo_t *info, void *argument)
{
    (void)signal;
    (void)info;
    ucontext_t *context = argument;
    greg_t *registers = context->uc_mcontext.gregs;
    if (os_thread_id() != stepped_thread || step_count == MAX_STEPS ||
        frame_count + MAX_DEPTH > sizeof frames / sizeof *frames) {
        registers[REG_EFL] &= ~TRAP_FLAG;
        return;
    }
    keep_traps_unblocked(context);
    follow_calls((uintptr_t)registers[REG_RIP], (uintptr_t)registers[REG_RSP]);
    code_frame *walked = frames + frame_count;
    unwind_result result =
        unwind_context(context, &bounds, (unwind_output){walked, MAX_DEPTH, NULL});
    steps[step_count++] = (step){walked, result.count, !matches_calls(walked, result)};
    frame_count += result.count;
}

static void on_switch(int signal, siginfo_t *info, void *context)
{
    (void)info;
    code_map_refresh(); // safe here: the program raised the signal itself
    stepped_thread = signal == SIGUSR1 ? os_thread_id() : 0;
    call_count = 0;
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *))
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO};
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, NULL);
}

static cameo_hr on_initialize(cameo_scope *s)
{
    handle(SIGTRAP, on_trap);
    handle(SIGUSR1, on_switch);
    handle(SIGUSR2, on_switch);
    if (!code_map_start())
        return CAMEO_E_OUTOFMEMORY;
    const cameo_provider_config provider = {
        .name = u"Microsoft-Windows-DotNETRuntime", .keywords = CODE_MAP_KEYWORDS, .level = 5};
    return cameo_event_pipe_start_session(s, 1, &provider, false).hr;
}

static cameo_hr on_module_loaded(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    if (!cameo_failed(status))
        code_map_on_module_loaded(s, module);
    return CAMEO_OK;
}

static cameo_hr on_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    code_map_on_runtime_event(event);
    return CAMEO_OK;
}

static cameo_hr on_shutdown(cameo_scope *s)
{
    const char *path = getenv("STEPPER_OUTPUT");
    int fd = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    recording_writer *writer = recording_writer_open(fd);
    if (!writer)
        return CAMEO_E_FAIL;
    recording_write(writer, &(recording_process){.pid = (uint32_t)getpid()});
    recording_write(writer, &(recording_source){.event = RECORDING_EVENT_CPU, .period = 1});
    for (const step *it = steps; it < steps + step_count; it++) {
        recording_frame resolved[MAX_DEPTH];
        code_map_resolve(s, writer, it->frames, it->count, resolved);
        recording_sample sample = {
            .event = RECORDING_EVENT_CPU,
            .stack = recording_intern_stack(writer, resolved, it->count),
            .leaf = it->wrong ? recording_intern_string(writer, "WRONG") : 0,
            .value = 1,
        };
        recording_write(writer, &sample);
    }
    recording_writer_close(writer);
    close(fd);
    return CAMEO_OK;
}

CAMEO_PROFILER("5e1c7a90-3b52-4d8e-9f06-a7d41c28be35", .initialize = on_initialize,
               .module_load_finished = on_module_loaded, .event_pipe_event_delivered = on_event,
               .shutdown = on_shutdown);
