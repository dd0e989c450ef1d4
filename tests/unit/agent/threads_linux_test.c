// The registry of threads, and the state that a source keeps for each of them in the arena.
#include "agent/sampling/threads.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/sampling/arena.h"
#include "unit.h"

#include <pthread.h>

static uint64_t *elements;

typedef struct {
    uint32_t tid;
    size_t index;
    uint64_t found; // in its element
} visit;

static void ignore(agent_thread *thread)
{
}

static void *add_and_write(void *argument)
{
    visit *v = argument;
    threads_add_current();
    v->tid = os_thread_id();
    v->index = threads_index(threads_find(v->tid));
    v->found = elements[v->index];
    elements[v->index] = UINT64_MAX;
    return NULL;
}

static visit run_one_thread(void)
{
    visit v;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, add_and_write, &v), 0);
    pthread_join(thread, NULL);
    while (os_thread_exists(v.tid))
        os_sleep(OS_MILLISECOND);
    threads_scan(NULL, true); // with no samples, it writes no names
    return v;
}

static void a_thread_that_takes_anothers_place_starts_with_zeroes(void **state)
{
    assert_true(threads_start((thread_hooks){ignore, ignore}));
    elements = arena_alloc(THREADS_MAX * sizeof *elements);
    assert_non_null(elements);
    threads_add_array(elements, sizeof *elements);
    gate_open();
    threads_scan(NULL, true);

    visit first = run_one_thread();
    visit second = run_one_thread();
    assert_int_equal(second.index, first.index);
    assert_int_equal(first.found, 0);
    assert_int_equal(second.found, 0);
    assert_int_not_equal(threads_index(threads_find(os_thread_id())), first.index);

    gate_close();
    arena_free_all();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thread_that_takes_anothers_place_starts_with_zeroes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
