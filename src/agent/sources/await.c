// The `await` event: where async methods are suspended. Each poll searches memory for new chains of
// awaits, and then looks at those that it knows; awaits/ has the parts. Notes say what is missing.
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
// The first pass is outside the budget. It is quick for as long as a small heap needs.
#define QUICK_PASS_CPU_TIME (150 * OS_MILLISECOND)
#define QUICK_PASS_PER_POLL (25 * OS_MILLISECOND)
#define FIRST_PASS_PER_POLL (4 * OS_MILLISECOND)

// Learning and naming a class takes long, but only once.
#define COST_WITH_LEARNING (200 * OS_MICROSECOND)
#define NOTED_FIRST_PASS (200 * OS_MILLISECOND) // or a twentieth of the time
#define NOTED_OUTRUN (200 * OS_MILLISECOND)     // and a tenth of the time

typedef struct {
    poll_budget budget;
    uint64_t first_pass_cost;
    bool is_approximate, has_noted_first_pass, has_noted_outrun;
} await_state;

static await_state *state;

static void describe(const source_context *context, const char *how)
{
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_AWAIT,
                                                         .period = PERIOD,
                                                         .approximate = how != NULL,
                                                         .how = how});
}

static budget_clocks read_clocks(void)
{
    return (budget_clocks){samples_now(), os_own_cpu_time()};
}

static bool can_poll(uint32_t epoch)
{
    return code_map_has_finished_rundown() && heap_epoch_holds(epoch) && heap_classes_are_usable();
}

static void poll(const source_context *context)
{
    budget_clocks before = read_clocks();
    if (!state->budget.period) // `start` may run on another thread
        state->budget = budget_start(PERIOD, before, os_process_cpu_time());
    bool is_allowed = budget_allows_poll(&state->budget, before);
    if (budget_wants_review(&state->budget))
        budget_review(&state->budget, os_process_cpu_time());
    uint32_t epoch = heap_epoch();
    if (!is_allowed || !can_poll(epoch))
        return;

    bool is_first_pass = !search_get_totals().first_pass_end;
    search_allowance allowance = budget_for_search(&state->budget);
    if (is_first_pass)
        allowance.whole_heap = state->first_pass_cost < QUICK_PASS_CPU_TIME ? QUICK_PASS_PER_POLL
                                                                            : FIRST_PASS_PER_POLL;
    uint32_t classes = heap_learn_now().serial;
    roots_update(&(pending_reader){.scope = context->scope});
    search_poll(context->scope, epoch, allowance);
    if (heap_epoch_holds(epoch))
        waits_poll(context->scope, epoch);
    uint64_t cost = os_own_cpu_time() - before.worker_cpu_time;
    state->first_pass_cost += is_first_pass ? cost : 0;
    if (heap_learn_now().serial != classes && cost > COST_WITH_LEARNING)
        cost = COST_WITH_LEARNING;
    budget_spend(&state->budget, is_first_pass ? 0 : cost);
}

static void note_first_pass(const source_context *context, uint64_t end, uint64_t least)
{
    if (!context->attached || state->has_noted_first_pass || end < least)
        return;
    state->has_noted_first_pass = true;
    source_note(context, RECORDING_EVENT_AWAIT,
                "methods that were suspended before the attach may be missing from the first "
                "%.2f s, while the heap was searched for them",
                (double)end / OS_SECOND);
}

static void tick(const source_context *context)
{
    roots_facts roots = roots_take_facts();
    search_totals search = search_get_totals();
    if (roots.has_room_again)
        search_again();
    samples_count_loss(RECORDING_EVENT_AWAIT, LOSS_TOO_MANY_CHAINS, roots.refused);
    note_first_pass(context, search.first_pass_end, NOTED_FIRST_PASS);
    if (!state->has_noted_outrun && search.outrun_time > NOTED_OUTRUN &&
        search.outrun_time > samples_now() / 10) {
        state->has_noted_outrun = true;
        source_note(context, RECORDING_EVENT_AWAIT,
                    "short-lived tasks are undercounted, since collections came faster than polls; "
                    "a missed branch of a WhenAll counts for the method that awaits it");
    }
    bool is_sampled = search.skipped_bytes > search.bytes / 10;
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
    state->is_approximate = state->has_noted_outrun = false;
}

static void finish(const source_context *context)
{
    uint32_t epoch = heap_epoch();
    if (can_poll(epoch)) { // the budget may have put off the last poll for long
        roots_update(&(pending_reader){.scope = context->scope});
        waits_poll(context->scope, epoch);
    }
    waits_write_all();
    uint64_t now = samples_now(), first_pass_end = search_get_totals().first_pass_end;
    if (!heap_classes_are_usable())
        source_note(context, RECORDING_EVENT_AWAIT, "await is off, since async stacks are");
    else
        note_first_pass(context, first_pass_end ? first_pass_end : now, now / 20);
    if (heap_classes_are_usable() && new_memory_is_hidden())
        source_note(context, RECORDING_EVENT_AWAIT,
                    "async methods that ran for under a second may be missing: the agent cannot "
                    "see where this runtime's threads allocate");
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
