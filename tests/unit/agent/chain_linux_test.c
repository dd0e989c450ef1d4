// Climbs chains of awaiters in a made-up heap: whole ones, cycles, and noise.
#include "agent/async/chain.h"

#include "agent/unwind/memory.h"
#include "random.h"
#include "unit.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    OBJECTS = 2 * ASYNC_MAX_LINKS,
    KINDS = HEAP_RUNTIME_TASK + 1,
};

typedef struct {
    uintptr_t method_table, next, flags, state;
} object;

static object heap[OBJECTS + HEAP_OBJECT_WORDS]; // an object is read with what follows it
static uintptr_t method_tables[KINDS + 1][8];    // the last is derived from a task, and not known
static async_chain chain;

static heap_class class_of(size_t kind)
{
    bool is_box = kind == HEAP_BOX || kind == HEAP_POOLED_BOX;
    return (heap_class){
        .method_table = (uintptr_t)method_tables[kind],
        .kind = (uint8_t)kind,
        .fields = {offsetof(object, next), offsetof(object, flags), offsetof(object, state)},
        .machine.state = is_box ? offsetof(object, state) : 0};
}

static int set_up(void **state)
{
    memory_open();
    heap_classes_remove(0);
    for (size_t kind = 0; kind < KINDS; kind++) {
        heap_class known = class_of(kind);
        heap_classes_store(&known);
    }
    method_tables[KINDS][2] = (uintptr_t)method_tables[HEAP_TASK];
    return 0;
}

// Each awaits the one before it.
static void lay_out(const size_t *kinds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        heap[i] = (object){(uintptr_t)method_tables[kinds ? kinds[i] : HEAP_BOX],
                           i + 1 < count ? (uintptr_t)&heap[i + 1] : 0, 0, i};
}

static recording_async_mark climb(void)
{
    heap_object first;
    async_chain_clear(&chain);
    if (heap_object_read((uintptr_t)heap, &first))
        async_chain_climb(&chain, &first);
    return chain.end;
}

static void only_boxes_become_links(void **state)
{
    lay_out((size_t[]){HEAP_BOX, HEAP_TASK, HEAP_FORWARDER, HEAP_BOX, HEAP_BLOCKED_WAITER}, 5);
    assert_int_equal(climb(), RECORDING_ASYNC_BLOCKED_ON);
    assert_int_equal(chain.link_count, 2);
    assert_int_equal(chain.links[1].object, &heap[3]);
    assert_int_equal(chain.links[1].state, 3);
}

static void a_chain_says_how_it_ends(void **state)
{
    lay_out((size_t[]){HEAP_BOX, HEAP_TASK, HEAP_BOX, HEAP_OTHER}, 4);
    assert_int_equal(climb(), RECORDING_ASYNC_UNKNOWN);
    heap[2].next = 1 << 20; // not mapped
    assert_int_equal(climb(), RECORDING_ASYNC_UNKNOWN);
    heap[2].next = 0;
    assert_int_equal(climb(), RECORDING_ASYNC_NOT_AWAITED);
    assert_int_equal(chain.link_count, 2);
    heap[1].flags = TASK_IS_COMPLETE;
    assert_int_equal(climb(), RECORDING_ASYNC_NOT_AWAITED);
    assert_int_equal(chain.link_count, 1);
}

static void depth_and_cycles_are_bounded(void **state)
{
    lay_out(NULL, ASYNC_MAX_LINKS);
    assert_int_equal(climb(), RECORDING_ASYNC_NOT_AWAITED);
    lay_out(NULL, ASYNC_MAX_LINKS + 1);
    assert_int_equal(climb(), RECORDING_ASYNC_TOO_DEEP);
    assert_int_equal(chain.link_count, ASYNC_MAX_LINKS);
    lay_out((size_t[]){HEAP_BOX, HEAP_TASK}, 2);
    heap[1].next = (uintptr_t)&heap[1];
    assert_int_equal(climb(), RECORDING_ASYNC_UNKNOWN);
}

static void a_new_class_is_queued_and_its_object_copied(void **state)
{
    lay_out((size_t[]){HEAP_BOX, KINDS, HEAP_BOX}, 3);
    assert_int_equal(climb(), RECORDING_ASYNC_NOT_AWAITED);
    static async_chain packed, unpacked;
    packed = chain;
    size_t size = async_chain_pack(&packed, &packed);
    assert_int_equal(async_chain_unpack(&packed, &unpacked), size);
    heap[1].state = 7;
    assert_int_equal(unpacked.link_count, 3);
    assert_true(unpacked.links[1].is_provisional);
    const heap_object *copy = &unpacked.copies[unpacked.links[1].copy - 1];
    assert_int_equal(heap_object_int32(copy, offsetof(object, state)), 1);
    assert_int_equal(heap_classes_take_queued(&(size_t){0}), method_tables[KINDS]);
}

static uintptr_t any_word(rng *r)
{
    uint64_t choice = rng_below(r, 8);
    return choice == 0 ? 0 : choice == 1 ? rng_next(r) >> 17 : (uintptr_t)&heap[rng_below(r, 16)];
}

static void any_heap_is_climbed_within_bounds(void **state)
{
    rng r = {21};
    size_t links = 0;
    for (int round = 0; round < 1000; round++) {
        for (size_t i = 0; i < 16; i++)
            heap[i] = (object){(uintptr_t)method_tables[rng_below(&r, KINDS + 1)], any_word(&r),
                               any_word(&r), any_word(&r)};
        assert_in_range(climb(), RECORDING_ASYNC_NOT_AWAITED, RECORDING_ASYNC_TOO_DEEP);
        assert_in_range(chain.link_count, 0, ASYNC_MAX_LINKS);
        assert_in_range(chain.copy_count, 0, ASYNC_MAX_COPIES);
        links += chain.link_count;
    }
    assert_true(links > 300);
}

static atomic_bool is_done;

static void *replace_class(void *unused)
{
    for (uint32_t serial = 1; !is_done; serial++) {
        heap_class changing = {
            .method_table = 1 << 20, .loader_module = 1, .machine_class = serial, .serial = serial};
        heap_classes_remove(1);
        heap_classes_store(&changing);
    }
    return NULL;
}

static void a_class_is_never_read_half_written(void **state)
{
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, replace_class, NULL), 0);
    size_t torn = 0;
    for (size_t seen = 0; seen < 100000;) {
        heap_class found;
        if (heap_classes_get(1 << 20, &found)) {
            seen++;
            torn += found.machine_class != found.serial;
        }
    }
    is_done = true;
    pthread_join(writer, NULL);
    assert_int_equal(torn, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_boxes_become_links),
        cmocka_unit_test(a_chain_says_how_it_ends),
        cmocka_unit_test(depth_and_cycles_are_bounded),
        cmocka_unit_test(a_new_class_is_queued_and_its_object_copied),
        cmocka_unit_test(any_heap_is_climbed_within_bounds),
        cmocka_unit_test(a_class_is_never_read_half_written),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
