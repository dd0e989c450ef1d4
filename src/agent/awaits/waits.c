// Steps down each chain to its innermost method, and climbs from there for the stack when that has
// changed. Polls that find the same stack and labels make one sample.
#include "agent/awaits/waits.h"

#include "agent/async/logical_stack.h"
#include "agent/awaits/roots.h"
#include "agent/awaits/task_classes.h"
#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/heap/epoch.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/samples.h"
#include "util/hash_table.h"
#include "util/prefix.h"

enum {
    MAX_STEPS = 256, // in one poll; the next goes on from there
    STEPS_PER_MARK = 16,
    MAX_TRIES = 16, // of a reading that meets new classes
};

#define MAX_UNWRITTEN OS_SECOND
// What is above a root can change unseen: at first, its awaiter may not have been suspended.
#define MAX_CLIMB_PERIOD (500 * OS_MILLISECOND)

// A task on the way down, from which the next poll can start if it is still there.
typedef struct {
    uintptr_t address, method_table, next;
    uint32_t collections;
} mark;

typedef struct {
    uint32_t stack, labels; // no stack if the wait is not recorded
    pending_state state;    // of the innermost task
    uint32_t weight;
} wait_place;

typedef struct {
    mark marks[3]; // the lowest, and two above that
    uintptr_t root_address, root_next;
    uint64_t awaited_since, next_climb;
    uintptr_t awaiter;   // the first async method above the root
    uintptr_t innermost; // as a link of a chain
    uint64_t signature;  // of what `seen` was made from
    wait_place seen;
    bool is_reached; // the innermost task, in this poll
    uint64_t polled;
    wait_place place;
    recording_sample unwritten;
} polled_chain;

typedef struct {
    uintptr_t awaiter;
    size_t slot;
} branch;

typedef struct {
    recording_writer *writer;
    uint64_t polled;
    polled_chain chains[MOVES_SLOTS];
    branch branches[MOVES_SLOTS];
    async_chain climbed;
    recording_frame frames[ASYNC_MAX_LINKS + 1];
} waits_state;

static waits_state *state;

static void write_wait(polled_chain *c)
{
    recording_sample *sample = &c->unwritten;
    if (!sample->value)
        return;
    sample->event = RECORDING_EVENT_AWAIT;
    sample->stack = c->place.stack;
    sample->labels = c->place.labels;
    sample->leaf = recording_intern_string(
        state->writer, c->place.state == PENDING_QUEUED ? "[queued]" : "[await]");
    sample->state = c->place.state == PENDING_RUNNING ? RECORDING_STATE_RUNNING : 0;
    sample->weight = c->place.weight > 1 ? c->place.weight : 0;
    recording_write(state->writer, sample);
    samples_count_kept();
    *sample = (recording_sample){0};
}

static void on_removed(size_t slot)
{
    write_wait(&state->chains[slot]);
    state->chains[slot] = (polled_chain){0};
}

bool waits_start(recording_writer *writer)
{
    state = arena_alloc(sizeof *state);
    if (state)
        state->writer = writer;
    return state && task_classes_start() && roots_start(on_removed);
}

void waits_write_all(void)
{
    for (polled_chain *c = state->chains; c < state->chains + MOVES_SLOTS; c++) {
        write_wait(c);
        c->signature = 0;
    }
}

// Classes that are met for the first time are learned, so that no link is provisional.
static const async_chain *climb(cameo_scope *s, const pending_task *from, bool is_above)
{
    async_chain *chain = &state->climbed;
    heap_object object;
    heap_class of;
    async_chain_clear(chain);
    if (!heap_object_read(from->address, &object) || !heap_learn_class(s, from->method_table, &of))
        return chain;
    for (size_t tries = 0; tries == 0 || (tries < MAX_TRIES && heap_learn_queued(s)); tries++) {
        async_chain_clear(chain);
        if (is_above)
            async_chain_climb_above(chain, &object, &of);
        else
            async_chain_climb(chain, &object);
    }
    return chain;
}

static uintptr_t find_awaiter(cameo_scope *s, const pending_task *root)
{
    bool is_box = root->kind == HEAP_BOX; // whose awaiter may be in its state machine
    if (root->is_reused && !root->next)
        return 0;
    const async_chain *chain = climb(s, root, !is_box);
    return chain->link_count > is_box ? chain->links[is_box].object : 0;
}

static method_owner owner_of(cameo_scope *s, const async_link *link)
{
    task_class of;
    if (link->method_table)
        return task_classes_find(s, link->method_table, &of) && of.base.machine.state
                   ? of.owner
                   : OWNER_FRAMEWORK;
    cameo_mark before = cameo_scope_mark(s);
    const char *name = code_map_method_name(s, link->suspended_at);
    method_owner owner = *name ? task_classes_owner(name) : OWNER_FRAMEWORK;
    cameo_scope_reset(s, before);
    return owner;
}

// The framework's own loops wait for work, and nothing of the program's waits for them.
static bool is_idle(cameo_scope *s, const async_chain *chain, bool is_in_request)
{
    for (const async_link *link = chain->links; link < chain->links + chain->link_count; link++) {
        method_owner owner = owner_of(s, link);
        if (owner != OWNER_FRAMEWORK)
            return owner == OWNER_HOST;
    }
    return !is_in_request;
}

static void describe_wait(cameo_scope *s, polled_chain *c, const pending_task *innermost,
                          uint32_t epoch)
{
    const async_chain *chain = climb(s, innermost, false);
    char labels[RECORDING_LABELS_SIZE];
    size_t tries = 0;
    do
        request_labels_of_chain(epoch, chain, labels);
    while (++tries < MAX_TRIES && heap_learn_queued(s));
    bool is_in_request = str_starts_with(labels, RECORDING_LABEL_ROUTE "=");
    c->innermost = chain->link_count && innermost->kind != HEAP_TASK ? chain->links[0].object : 0;
    c->seen = (wait_place){.state = innermost->state};
    if (!heap_epoch_holds(epoch) || is_idle(s, chain, is_in_request))
        return;
    c->seen.stack = logical_stack_intern_suspended(s, state->writer, chain, state->frames);
    c->seen.labels = *labels ? recording_intern_string(state->writer, labels) : 0;
}

static uint64_t sign(uint64_t signature, const pending_task *task)
{
    const uint64_t words[] = {task->address, task->method_table, task->next, task->position};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        signature = hash_mix(signature ^ words[i]);
    return signature;
}

// A reused task may by now be awaited elsewhere, so it is never a mark. Only a box can be told from
// the copy that a collection leaves, so no other mark outlasts one. Returns a signature of the
// tasks from the lowest mark down; or 0, if the innermost is not reached yet.
static uint64_t descend(const pending_reader *r, polled_chain *c, pending_task *task)
{
    for (const mark *m = c->marks; m < c->marks + 3 && m->address != task->address; m++) {
        pending_task marked;
        if (pending_read(r, m->address, &marked) && marked.method_table == m->method_table &&
            marked.next == m->next &&
            (marked.kind == HEAP_BOX || m->collections == moves_collections())) {
            *task = marked;
            break;
        }
    }
    uint64_t signature = 0;
    for (size_t steps = 1; steps <= MAX_STEPS; steps++) {
        if (!task->is_reused) {
            c->marks[0] =
                (mark){task->address, task->method_table, task->next, moves_collections()};
            signature = 0;
        }
        if (steps % STEPS_PER_MARK == 0) {
            c->marks[2] = c->marks[1];
            c->marks[1] = c->marks[0];
        }
        signature = sign(signature, task);
        if (!pending_step_down(r, task))
            return hash_mix(signature ^ task->awaited ^ task->state) | 1;
    }
    return 0;
}

// False if it is no longer a root.
static bool look_at(const pending_reader *r, size_t slot, uint32_t epoch, uint64_t now)
{
    const chain_root *root = &roots_all()[slot];
    polled_chain *c = &state->chains[slot];
    pending_task task;
    if (!pending_read(r, root->address, &task) || task.method_table != root->method_table)
        return false;
    bool has_changed = task.next != c->root_next || task.address != c->root_address;
    if (has_changed || (task.next && now >= c->next_climb)) {
        if (!pending_is_root(r, &task))
            return false;
        c->awaiter = find_awaiter(r->scope, &task);
        c->root_address = task.address;
        c->awaited_since = !c->root_next ? now : c->awaited_since;
        c->root_next = task.next;
        uint64_t age = now - c->awaited_since;
        c->next_climb = now + (age < MAX_CLIMB_PERIOD ? age : MAX_CLIMB_PERIOD);
        c->signature = 0;
    }
    uint64_t signature = descend(r, c, &task);
    c->is_reached = signature != 0;
    // While a task runs its delegate, the method that awaits it is still the innermost.
    if (signature && task.state == PENDING_RUNNING && task.kind != HEAP_TASK) {
        c->seen = (wait_place){0};
        c->innermost = 0;
    } else if (signature && signature != c->signature) {
        describe_wait(r->scope, c, &task, epoch);
    }
    c->signature = signature;
    return true;
}

static void add_time(polled_chain *c, wait_place place, uint64_t now)
{
    recording_sample *sample = &c->unwritten;
    if (place.stack != c->place.stack || place.labels != c->place.labels ||
        place.state != c->place.state || place.weight != c->place.weight ||
        sample->value >= MAX_UNWRITTEN * place.weight)
        write_wait(c);
    c->place = place;
    if (place.stack) {
        sample->time = now;
        sample->value += (now - c->polled) * place.weight;
        sample->count++;
    }
    c->polled = now;
}

static int by_awaiter(const void *left, const void *right)
{
    const branch *a = left, *b = right;
    return (a->awaiter > b->awaiter) - (a->awaiter < b->awaiter);
}

// A method that awaits other chains, as through WhenAll, has no time of its own. If such a branch
// was found by chance, the method had the time whenever it was not: so it takes the method's
// weight.
static void add_times(uint64_t now)
{
    const chain_root *roots = roots_all();
    size_t count = 0;
    for (size_t slot = 0; slot < MOVES_SLOTS; slot++) {
        state->chains[slot].seen.weight = roots[slot].weight;
        if (state->chains[slot].awaiter)
            state->branches[count++] = (branch){state->chains[slot].awaiter, slot};
    }
    qsort(state->branches, count, sizeof *state->branches, by_awaiter);
    bool has_branches[MOVES_SLOTS] = {0};
    for (size_t slot = 0; count && slot < MOVES_SLOTS; slot++) {
        branch key = {state->chains[slot].innermost, 0};
        const branch *b = bsearch(&key, state->branches, count, sizeof key, by_awaiter);
        has_branches[slot] = b != NULL;
        while (b && b > state->branches && b[-1].awaiter == key.awaiter)
            b--;
        for (; b && b < state->branches + count && b->awaiter == key.awaiter; b++) {
            if (roots[b->slot].weight > 1 && !roots[b->slot].is_thinned)
                state->chains[b->slot].seen.weight = roots[slot].weight;
        }
    }
    for (size_t slot = 0; slot < MOVES_SLOTS; slot++) {
        polled_chain *c = &state->chains[slot];
        if (roots[slot].address && c->is_reached)
            add_time(c, has_branches[slot] ? (wait_place){0} : c->seen, now);
    }
}

void waits_poll(cameo_scope *s, uint32_t epoch)
{
    const pending_reader reader = {.scope = s};
    uint64_t now = samples_now();
    for (size_t slot = 0; slot < MOVES_SLOTS; slot++) {
        polled_chain *c = &state->chains[slot];
        if (!roots_all()[slot].address)
            continue;
        c->polled = c->polled ? c->polled : state->polled;
        bool is_root = look_at(&reader, slot, epoch, now);
        if (!heap_epoch_holds(epoch)) {
            c->signature = c->root_address = 0;
            return;
        }
        if (!is_root)
            roots_remove(slot);
    }
    add_times(now);
    state->polled = now;
}
