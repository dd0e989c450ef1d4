// The `await` event: where async methods are suspended. Each poll searches memory for new chains of
// awaits, and then looks at those that it knows; awaits/ has the parts. This file shares out the
// CPU time between them, and says what the result lacks.
#include "agent/awaits/moves.h"
#include "agent/awaits/new_memory.h"
#include "agent/awaits/roots.h"
#include "agent/awaits/search.h"
#include "agent/awaits/waits.h"
#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/heap/epoch.h"
#include "agent/sources/source.h"

#define PERIOD (SOURCE_POLL_MS * OS_MILLISECOND)

// Polls may take a share of the process's CPU time, or of one core if that is more; and a larger
// share of what it leaves of that core.
#define SHARE_OF_USED 0.015
#define SHARE_OF_UNUSED 0.05
#define USE_PERIOD (200 * OS_MILLISECOND)

#define MAX_SAVED (30.0 * OS_MILLISECOND)
#define MAX_DEBT (10.0 * OS_MILLISECOND) // learning new classes may take long, once
#define FIRST_PASS_PER_POLL (4 * OS_MILLISECOND)
#define NOTED_FIRST_PASS (500 * OS_MILLISECOND)

typedef struct {
    double share; // of a core
    double saved; // CPU time
    uint64_t saved_until, polled, use_read_at, process_cpu_time;
    bool is_approximate, has_noted_first_pass;
} await_state;

static await_state *state;

static void describe(const source_context *context, const char *how)
{
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_AWAIT,
                                                         .period = PERIOD,
                                                         .approximate = how != NULL,
                                                         .how = how});
}

static void save_time(uint64_t now)
{
    if (now - state->use_read_at >= USE_PERIOD) {
        uint64_t cpu_time = os_process_cpu_time();
        double used =
            (double)(cpu_time - state->process_cpu_time) / (double)(now - state->use_read_at);
        state->share = SHARE_OF_USED * used + (used < 1 ? SHARE_OF_UNUSED * (1 - used) : 0);
        state->process_cpu_time = cpu_time;
        state->use_read_at = now;
    }
    state->saved += state->share * (double)(now - state->saved_until);
    state->saved = state->saved < MAX_SAVED ? state->saved : MAX_SAVED;
    state->saved_until = now;
}

// The searches leave part of each poll's share for looking at the chains.
static search_allowance allow(uint64_t now, bool is_first_pass)
{
    double earned = state->share * (double)(now - state->polled);
    earned = earned < MAX_SAVED ? earned : MAX_SAVED;
    double spare = state->saved > earned ? state->saved - earned : 0;
    return (search_allowance){.new_memory = (uint64_t)(0.35 * earned + 0.5 * spare),
                              .survivors = (uint64_t)(0.2 * earned + 0.25 * spare),
                              .whole_heap =
                                  is_first_pass ? FIRST_PASS_PER_POLL : (uint64_t)(0.15 * earned)};
}

static void poll(const source_context *context)
{
    uint64_t now = samples_now();
    uint32_t epoch = heap_epoch();
    save_time(now);
    if (state->saved < 0 || !code_map_has_finished_rundown() || !heap_epoch_holds(epoch) ||
        !heap_classes_are_usable())
        return;
    bool is_first_pass = !search_get_totals().first_pass_end;
    uint64_t before = os_own_cpu_time();
    roots_update();
    search_poll(context->scope, epoch, allow(now, is_first_pass));
    if (heap_epoch_holds(epoch))
        waits_poll(context->scope, epoch);
    double cost = (double)(os_own_cpu_time() - before);
    double limit = is_first_pass ? 0 : state->saved + MAX_DEBT;
    state->saved -= cost < limit ? cost : limit;
    state->polled = now;
}

static void note_first_pass(const source_context *context, uint64_t end)
{
    state->has_noted_first_pass = true;
    if (context->attached && end >= NOTED_FIRST_PASS)
        source_note(context, RECORDING_EVENT_AWAIT,
                    "methods that were suspended before the attach may be missing from the first "
                    "%.1f s, while the heap was searched for them",
                    (double)end / OS_SECOND);
}

static void tick(const source_context *context)
{
    roots_facts roots = roots_take_facts();
    search_totals search = search_get_totals();
    if (roots.has_room_again)
        search_again();
    samples_count_loss(RECORDING_EVENT_AWAIT, LOSS_TOO_MANY_CHAINS, roots.refused);
    if (search.first_pass_end && !state->has_noted_first_pass)
        note_first_pass(context, search.first_pass_end);
    bool is_sampled = search.skipped_new_bytes > search.new_bytes / 10;
    if (!state->is_approximate && (roots.was_thinned || is_sampled)) {
        state->is_approximate = true;
        describe(context, "scaled up from a sample of the tasks");
    }
}

static void end_segment(const source_context *context)
{
    (void)context;
    waits_write_all();
}

static void begin_segment(const source_context *context)
{
    describe(context, NULL);
    state->is_approximate = false;
}

static void finish(const source_context *context)
{
    waits_write_all();
    moves_stop();
    if (!state->has_noted_first_pass)
        note_first_pass(context, samples_now());
}

static void thread_added(agent_thread *thread)
{
    (void)thread;
    new_memory_on_threads_changed();
}

static bool acquire(const source_context *context, agent_error *error)
{
    return (search_start(context->runtime_major) && waits_start(context->writer)) ||
           agent_fail(error, ARENA_NO_MEMORY);
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    *state = (await_state){
        .share = SHARE_OF_USED, .saved = MAX_SAVED, .process_cpu_time = os_process_cpu_time()};
    describe(context, NULL);
}

const agent_source await_source = {
    .mask = CAMEO_MONITOR_SUSPENDS,
    .high_mask = CAMEO_HIGH_BASIC_GC,
    .state_size = sizeof *state,
    .acquire = acquire,
    .start = start,
    .tick = tick,
    .poll = poll,
    .end_segment = end_segment,
    .begin_segment = begin_segment,
    .finish = finish,
    .on_collection = moves_on_collection,
    .thread_added = thread_added,
};
