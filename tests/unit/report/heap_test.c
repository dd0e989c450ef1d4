// Dominators and retained sizes against their definitions, on random graphs; shapes that are hard
// for the algorithms; and damaged snapshots.
#include "recordings.h"

#include "recording/heap_objects.h"
#include "report/export/formats.h"
#include "report/heap/dominators.h"
#include "report/heap/retainers.h"
#include "report/heap/type_spelling.h"
#include "report/load/load.h"
#include "report/text/formats.h"
#include "report/text/heap.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    MAX_NODES = 40,
    MAX_DEGREE = 4,
    TYPES = 4,
    ROOTS = 3,
};

// Node 0 is the one root.
typedef struct {
    uint32_t count;
    uint32_t first[MAX_NODES + 1], targets[MAX_NODES * MAX_DEGREE];
} small_graph;

static small_graph random_graph(rng *r)
{
    small_graph g = {.count = 2 + (uint32_t)rng_below(r, MAX_NODES - 1)};
    size_t degree = 2 + rng_below(r, MAX_DEGREE - 1), reach = rng_below(r, 2) ? 7 : g.count;
    for (uint32_t node = 0; node < g.count; node++) {
        g.first[node + 1] = g.first[node];
        for (size_t n = node ? rng_below(r, degree + 1) : ROOTS; n > 0; n--)
            g.targets[g.first[node + 1]++] =
                (uint32_t)((node + 3 * g.count - 3 + rng_below(r, reach)) % g.count);
    }
    return g;
}

/// A bit for each node that is reached without passing `removed`.
static uint64_t reached_without(const small_graph *g, uint32_t removed)
{
    uint64_t reached = 1;
    for (uint64_t before = 0; reached != before;) {
        before = reached;
        for (uint32_t node = 0; node < g->count; node++)
            for (uint32_t at = g->first[node]; reached >> node & 1 && at < g->first[node + 1]; at++)
                reached |= (uint64_t)(g->targets[at] != removed) << g->targets[at];
    }
    return reached;
}

static uint64_t dominated_by(const small_graph *g, uint32_t node)
{
    return reached_without(g, MAX_NODES) & ~reached_without(g, node);
}

static void dominators_are_those_of_the_definition(void **state)
{
    for (uint64_t seed = 0; seed < 3000; seed++) {
        small_graph g = random_graph(&(rng){seed});
        dominator_tree tree = dominator_tree_new(&(heap_graph){.node_count = g.count,
                                                               .first = g.first,
                                                               .targets = g.targets,
                                                               .shapes = (uint8_t[MAX_NODES]){0}});
        assert_int_equal(tree.count, __builtin_popcountll(reached_without(&g, MAX_NODES)));
        uint64_t below[MAX_NODES] = {0};
        for (uint32_t i = tree.count - 1; i > 0; i--) {
            below[i] |= UINT64_C(1) << tree.nodes[i];
            below[tree.parents[i]] |= below[i];
            assert_int_equal(below[i], dominated_by(&g, tree.nodes[i]));
        }
        free(tree.nodes);
        free(tree.parents);
    }
}

// A list, with references back, whose last node refers to as many more, which the first does too.
// Plain Semi-NCA climbs the whole list for each of those: 10^11 steps, far past the test's limit.
static void a_long_list_with_a_wide_end_is_not_quadratic(void **state)
{
    const uint32_t length = 400000, count = 1 + 2 * length;
    uint32_t *first = calloc(count + 1, sizeof *first), *targets = calloc(5 * length, 4), at = 0;
    for (uint32_t node = 0; node < count; first[++node] = at) {
        if (node < length)
            targets[at++] = node + 1;
        if (node && node <= length)
            targets[at++] = node - 1;
        for (uint32_t n = length + 1; (node == 1 || node == length) && n < count; n++)
            targets[at++] = n;
    }
    uint8_t *shapes = calloc(count, 1);
    dominator_tree tree = dominator_tree_new(
        &(heap_graph){.node_count = count, .first = first, .targets = targets, .shapes = shapes});
    for (uint32_t i = 1; i < count; i++)
        assert_int_equal(tree.nodes[tree.parents[i]],
                         tree.nodes[i] > length ? 1 : tree.nodes[i] - 1);
    free(tree.nodes);
    free(tree.parents);
    free(first);
    free(targets);
    free(shapes);
}

typedef struct {
    int fd;
    heap_packer packer;
    uint64_t total;
} snapshot;

static snapshot *begin_snapshot(uint32_t type_count)
{
    snapshot *s = calloc(1, sizeof *s);
    s->fd = memfd_create("heap", 0);
    s->packer.writer = recording_writer_open(s->fd);
    for (uint32_t type = 1; type <= type_count; type++) {
        char name[32];
        snprintf(name, sizeof name, type % 2 ? "T%u" : "System.T%u", type);
        recording_write(s->packer.writer, &(recording_heap_type){type, .name = name});
        recording_write(s->packer.writer, &(recording_heap_field){type, 8, "a"});
        recording_write(s->packer.writer, &(recording_heap_field){type, 16, "b"});
    }
    return s;
}

static void add_object(snapshot *s, packed_object object)
{
    heap_pack_object(&s->packer, object);
    s->total += object.size;
}

static profile *load_snapshot(snapshot *s)
{
    heap_pack_flush(&s->packer);
    recording_write(s->packer.writer, &(recording_snapshot){1, s->total, RECORDING_EVENT_HEAP});
    recording_writer_close(s->packer.writer);
    profile *p =
        profile_take_bytes(read_and_close(s->fd), "heap", &(profile_options){.heap_graph = true});
    free(s);
    return p;
}

static uint64_t address_of(uint32_t node)
{
    return node ? (node % 5 + UINT64_C(1)) << 40 | node * UINT64_C(0x1008) : 8;
}

static uint64_t size_of(uint32_t node)
{
    return node == 9 ? UINT64_C(5) << 30 : 24 + node;
}

/// Leaves out what is not reached, unless `is_whole`. A last reference may be a dependent handle.
static snapshot *write_graph(const small_graph *g, bool is_whole)
{
    snapshot *s = begin_snapshot(TYPES);
    uint64_t kept = is_whole ? UINT64_MAX : reached_without(g, MAX_NODES);
    for (uint32_t node = g->count; node--;) {
        if (node && kept >> node & 1)
            add_object(s, (packed_object){address_of(node), size_of(node), 1 + node % TYPES});
        for (uint32_t at = g->first[node]; kept >> node & 1 && at < g->first[node + 1]; at++) {
            recording_heap_root root = {node ? RECORDING_ROOT_DEPENDENT_HANDLE : 1 + 2 * at,
                                        address_of(g->targets[at]), .key = address_of(node)};
            root.holder = is_whole ? address_of(at % g->count) : 0;
            if (!node || at % 7 == 0)
                recording_write(s->packer.writer, &root);
            else
                heap_pack_reference(&s->packer, (packed_reference){8 * (at % 4), root.object});
        }
    }
    return s;
}

static void expect_whole(const profile *p)
{
    const profile_heap *heap = &p->heap;
    assert_null(heap->fault);
    assert_int_equal(p->events[RECORDING_EVENT_HEAP].total, heap->all.size);
    uint64_t *sizes = calloc(heap->path_count, sizeof *sizes), sum = 0;
    for (size_t i = 0; i < heap->path_count; i++)
        sum += sizes[i] = heap->paths[i].own.size;
    assert_int_equal(sum, heap->all.size);
    heap_retainers found = heap_retainers_find(heap, sizes, 0);
    for (const heap_retainer *r = found.items; r < found.items + found.count; r++) {
        sum = 0;
        for (size_t i = 0; i < heap->path_count; i++)
            sum += found.of_path[i] == r->number ? sizes[i] : 0;
        assert_int_equal(sum, r->size);
    }
    heap_retainers_free(&found);
    free(sizes);
}

static void a_type_retains_what_its_objects_dominate(void **state)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        small_graph g = random_graph(&(rng){seed});
        profile *p = load_snapshot(write_graph(&g, false));
        expect_whole(p);
        for (const heap_type *it = p->heap.types; it < p->heap.types + p->heap.type_count; it++) {
            uint32_t type = (uint32_t)(it->name[strlen(it->name) - 1] - '0');
            uint64_t dominated = 0, size = 0;
            for (uint32_t node = 1; node < g.count; node++)
                dominated |= 1 + node % TYPES == type ? dominated_by(&g, node) : 0;
            for (uint32_t node = 1; node < g.count; node++)
                size += dominated >> node & 1 ? size_of(node) : 0;
            assert_int_equal(it->retained, size);
        }
        profile_free(p);
    }
}

static void write_reports(const profile *p, const profile *other)
{
    FILE *out = fopen("/dev/null", "w");
    report_options options = {.event = RECORDING_EVENT_HEAP, .type = "*"};
    report_write_top(out, p, &options);
    report_write_paths(out, p, &options);
    report_write_gcdump(out, p, &options);
    diff d = diff_compare(p, other, RECORDING_EVENT_HEAP, false);
    diff_write_top(out, &d, 0);
    diff_free(&d);
    fclose(out);
}

// Each is damaged before its checksum is taken, as if by a faulty agent.
static void damaged_objects_are_refused_or_add_up(void **state)
{
    small_graph first = random_graph(&(rng){1000});
    profile *other = load_snapshot(write_graph(&first, true));
    size_t refused = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        rng r = {seed};
        small_graph g = random_graph(&r);
        snapshot *s = write_graph(&g, true);
        if (seed % 4)
            rng_damage(&r, s->packer.data, s->packer.size);
        profile *p = load_snapshot(s);
        if (p->heap.fault && seed % 4) {
            assert_int_equal(p->heap.type_count + p->events[RECORDING_EVENT_HEAP].total, 0);
            refused++;
        } else {
            expect_whole(p);
            write_reports(p, other);
        }
        profile_free(p);
    }
    assert_in_range(refused, 100, 299);
    profile_free(other);
}

// A tree in which nearly every object has a path of its own, and beside it a leak that is deeper.
static void a_heap_of_many_paths_has_few_stacks_and_shows_its_leak(void **state)
{
    const uint32_t count = 400000, depth = 30, types = 1000;
    snapshot *s = begin_snapshot(types + depth);
    rng r = {1};
    for (uint64_t n = 1; n <= count; n++) {
        add_object(s,
                   (packed_object){32 * n, 32, 1 + (uint32_t)rng_below(&r, n < 64 ? types : 40)});
        for (uint64_t child = 2 * n; child <= count && child < 2 * n + 2; child++)
            heap_pack_reference(&s->packer, (packed_reference){8 + 8 * (child % 2), 32 * child});
    }
    for (uint32_t n = 1; n <= depth; n++) {
        add_object(s, (packed_object){32 * (count + n), n < depth ? 32 : 50000000, types + n});
        heap_pack_reference(&s->packer, (packed_reference){8, 32 * (count + n + 1)});
    }
    recording_write(s->packer.writer, &(recording_heap_root){.object = 32});
    recording_write(s->packer.writer, &(recording_heap_root){.object = 32 * (count + 1)});
    profile *p = load_snapshot(s);
    expect_whole(p);
    assert_in_range(p->stack_count, 1000, 40000);
    size_t steps = 0;
    for (const heap_path *it = p->heap.paths; it < p->heap.paths + p->heap.path_count; it++)
        for (const heap_path *at = it; it->own.size == 50000000 && at->step == HEAP_STEP_FIELD;
             at = &p->heap.paths[at->parent])
            steps++;
    assert_int_equal(steps, depth);
    profile_free(p);
}

static void any_text_is_respelled_with_paired_brackets(void **state)
{
    static const char alphabet[] = "<>()[]`1?, .+A";
    for (uint64_t seed = 0; seed < 5000; seed++) {
        rng r = {seed};
        char text[24] = "";
        for (size_t i = rng_below(&r, sizeof text); i--;)
            text[i] = alphabet[rng_below(&r, sizeof alphabet - 1)];
        char *respelled = heap_respell_type(text, seed % 2);
        int depth = 0;
        for (const char *c = respelled; *c; c++)
            assert_true((depth += (*c == '<') - (*c == '>')) >= 0);
        assert_int_equal(depth, 0);
        assert_null(strpbrk(respelled, "()`?"));
        free(respelled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dominators_are_those_of_the_definition),
        cmocka_unit_test(a_long_list_with_a_wide_end_is_not_quadratic),
        cmocka_unit_test(a_type_retains_what_its_objects_dominate),
        cmocka_unit_test(damaged_objects_are_refused_or_add_up),
        cmocka_unit_test(a_heap_of_many_paths_has_few_stacks_and_shows_its_leak),
        cmocka_unit_test(any_text_is_respelled_with_paired_brackets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
