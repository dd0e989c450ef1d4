// Reading, judging and printing what the agent of `cameo stacks` writes.
#include "cli/base/mapped_file.h"
#include "cli/stacks/analysis.h"
#include "cli/stacks/formats.h"
#include "random.h"
#include "recording/writer.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
    int fd;
    recording_writer *writer;
    uint32_t stack; // of a pool's worker, in the program's code
} dump;

static dump begin(void)
{
    static const char *const names[] = {"Shop.Load()",
                                        "System.Threading.ThreadPoolWorkQueue.Dispatch()"};
    dump d = {.fd = memfd_create("stacks", 0)};
    d.writer = recording_writer_open(d.fd);
    recording_write(d.writer, &(recording_process){.cpu_count = 2});
    for (uint32_t id = 1; id <= 2; id++) {
        recording_write(d.writer, &(recording_method){id, .name = names[id - 1]});
        recording_write(d.writer, &(recording_code){id, .method = id});
    }
    d.stack = recording_intern_stack(d.writer, (recording_frame[]){{1, 0}, {2, 0}}, 2);
    return d;
}

static void add(const dump *d, recording_event event, uint32_t tid, const char *labels)
{
    recording_write(d->writer,
                    &(recording_sample){event, .tid = tid, .stack = tid ? d->stack : 0, .value = 1,
                                        .labels = recording_intern_string(d->writer, labels)});
}

static void add_thread(const dump *d, uint32_t tid, const char *labels, bool is_confirmed)
{
    add(d, RECORDING_EVENT_CPU, tid, labels);
    if (is_confirmed)
        add(d, RECORDING_EVENT_LOCK, tid, "");
}

static stacks_view finish_cut(const dump *d, size_t cut)
{
    recording_writer_close(d->writer);
    byte_range file;
    assert_true(cli_map_file(d->fd, &file));
    stacks_view v = stacks_view_read((byte_range){file.data, file.size - cut % file.size}, 1);
    cli_unmap_file(&file);
    stacks_analyse(&v);
    return v;
}

static stacks_view finish(const dump *d)
{
    return finish_cut(d, 0);
}

static void only_a_confirmed_cycle_is_a_deadlock(void **state)
{
    for (int is_confirmed = 0; is_confirmed <= 1; is_confirmed++) {
        dump d = begin();
        add_thread(&d, 1, "wait=monitor\nholder=2", true);
        add_thread(&d, 2, "wait=monitor\nholder=1", is_confirmed);
        add_thread(&d, 3, "wait=monitor\nexited=1", is_confirmed);
        stacks_view v = finish(&d);
        assert_int_equal(v.deadlock_count, is_confirmed);
        assert_int_equal(v.threads[2].holder_has_exited, is_confirmed);
        stacks_view_free(&v);
    }
}

static void a_later_sample_replaces_a_wait(void **state)
{
    dump d = begin();
    add_thread(&d, 1, "wait=monitor\nholder=2", true);
    add_thread(&d, 2, "wait=monitor\nholder=1", true);
    add_thread(&d, 2, "wait=monitor", false);
    stacks_view v = finish(&d);
    assert_int_equal(v.thread_count, 2);
    assert_int_equal(v.deadlock_count, 0);
    stacks_view_free(&v);
}

static void an_endless_cycle_is_preferred_to_one_with_a_time_out(void **state)
{
    dump d = begin();
    add_thread(&d, 1, "wait=task\nlock=7", true);
    add_thread(&d, 2, "wait=monitor\nholder=1\ntimeout=1\nawaited_by=7", true);
    add_thread(&d, 3, "wait=monitor\nholder=1\nawaited_by=7", true);
    stacks_view v = finish(&d);
    assert_int_equal(v.deadlock_count, 1);
    assert_false(v.deadlocks[0].has_timeout);
    assert_int_equal(v.threads[v.deadlocks[0].threads.items[1]].id, 3);
    assert_int_equal(v.deadlocks[0].behind, 1);
    stacks_view_free(&v);
}

static bool is_starved(uint32_t blocked, uint32_t running, const char *backlog)
{
    dump d = begin();
    for (uint32_t i = 0; i < blocked + running; i++)
        add_thread(&d, i + 1, i < blocked ? "wait=task" : "state=running", false);
    add(&d, RECORDING_EVENT_LOCK, 0, backlog);
    stacks_view v = finish(&d);
    bool is = v.pool.is_starved;
    stacks_view_free(&v);
    return is;
}

static void starvation_needs_a_backlog_blocked_workers_and_a_free_core(void **state)
{
    assert_true(is_starved(3, 1, "pool_backlog=1"));
    assert_false(is_starved(3, 1, "pool_backlog=0"));
    assert_false(is_starved(2, 1, "pool_backlog=1"));
    assert_false(is_starved(50, 2, "pool_backlog=1"));
    assert_false(is_starved(0, 0, "pool_backlog=1"));
}

static void add_random_sample(rng *r, dump d)
{
    static const char *const keys[] = {
        STACKS_STATE,  STACKS_COOPERATIVE,  STACKS_WAIT,         STACKS_WAIT,
        STACKS_TYPE,   STACKS_LOCK,         STACKS_TIMEOUT,      STACKS_HOLDER,
        STACKS_HOLDER, STACKS_EXITED,       STACKS_READERS,      STACKS_AWAITED_BY,
        STACKS_PAUSED, STACKS_POOL_THREADS, STACKS_POOL_BACKLOG, STACKS_SEARCHED,
        STACKS_MOVED,  STACKS_POOL_QUEUED,  STACKS_ALL_THREADS,  RECORDING_LABEL_ROUTE};
    static const char *const values[] = {
        "1", "2", "3", "4", "-1", "", "running", "99999999999999999999999", "%n", "\x1b[2J\xff"};
    static const recording_event events[] = {RECORDING_EVENT_CPU, RECORDING_EVENT_LOCK,
                                             RECORDING_EVENT_AWAIT};
    char labels[RECORDING_LABELS_SIZE] = "";
    for (size_t n = rng_below(r, 8); n > 0; n--) {
        const char *key = keys[rng_below(r, sizeof keys / sizeof *keys)];
        recording_labels_add(labels, key,
                             strcmp(key, STACKS_WAIT) == 0
                                 ? stacks_wait_name(rng_below(r, STACKS_WAIT_KIND_COUNT))
                                 : values[rng_below(r, sizeof values / sizeof *values)]);
    }
    d.stack = (uint32_t)rng_below(r, 4);
    add(&d, events[rng_below(r, 3)], (uint32_t)rng_below(r, 5), labels);
    if (rng_below(r, 8) == 0)
        recording_writer_flush(d.writer);
}

static void check_printing(const stacks_view *v)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    stacks_write_text(out, v, 60);
    stacks_write_json(out, v);
    fclose(out);
    for (size_t i = 0; i < size; i++)
        assert_true(text[i] == '\n' || (text[i] >= ' ' && text[i] <= '~'));
    free(text);
}

static void any_facts_give_a_consistent_view_and_plain_text(void **state)
{
    rng r = {1};
    size_t deadlocks = 0;
    for (int i = 0; i < 3000; i++) {
        dump d = begin();
        for (size_t n = rng_below(&r, 40); n > 0; n--)
            add_random_sample(&r, d);
        stacks_view v = finish_cut(&d, i % 4 ? 0 : (size_t)rng_next(&r));
        size_t grouped = 0;
        for (size_t k = 0; k < v.group_count; k++)
            grouped += v.groups[k].count;
        assert_int_equal(grouped, v.thread_count);
        for (const stacks_thread *t = v.threads; t < v.threads + v.thread_count; t++)
            assert_true(!t->is_in_deadlock || (t->is_confirmed && t->holder_count && !t->is_idle));
        deadlocks += v.deadlock_count;
        check_printing(&v);
        stacks_view_free(&v);
    }
    assert_true(deadlocks > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_confirmed_cycle_is_a_deadlock),
        cmocka_unit_test(a_later_sample_replaces_a_wait),
        cmocka_unit_test(an_endless_cycle_is_preferred_to_one_with_a_time_out),
        cmocka_unit_test(starvation_needs_a_backlog_blocked_workers_and_a_free_core),
        cmocka_unit_test(any_facts_give_a_consistent_view_and_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
