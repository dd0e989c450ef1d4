// The decoder of the runtime's inline trees, on a known tree and on damaged ones.
#include "agent/code/inline_tree.h"

#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#pragma pack(push, 1)
typedef struct {
    uint32_t node_count, mapping_count;
    struct {
        uint64_t function;
        uint32_t il_offset, child, sibling;
    } nodes[4];
    struct {
        uint32_t il_offset, node, offset;
        uint8_t flags;
    } mappings[4];
} payload;
#pragma pack(pop)

// The method inlines 1, which leaves no code, and 2, which inlines 3.
static const payload known = {
    4,
    4,
    {{0xa0, UINT32_MAX, 2, 0}, {0xa1, 5, 0, 0}, {0xa2, 9, 3, 1}, {0xa3, 2, 0, 0}},
    {{0, 0, 4, 0}, {0, 1, 8, 0}, {7, 3, 8, 0}, {20, 0, 30, 0}},
};

static void links_become_parents(void **state)
{
    inline_tree *tree = inline_tree_decode((const uint8_t *)&known, sizeof known);
    const uint64_t functions[] = {0xa1, 0xa2, 0xa3};
    const recording_inlinee inlinees[] = {{0, 0, 5}, {0, 0, 9}, {0, 2, 2}};
    const recording_position positions[] = {{4, 0, 0}, {8, 3, 7}, {30, 0, 20}};
    assert_int_equal(tree->inlinee_count, 3);
    assert_int_equal(tree->position_count, 3);
    assert_memory_equal(tree->functions, functions, sizeof functions);
    assert_memory_equal(inline_tree_inlinees(tree), inlinees, sizeof inlinees);
    assert_memory_equal(inline_tree_positions(tree), positions, sizeof positions);
    free(tree);
}

static void any_data_gives_a_valid_tree_or_none(void **state)
{
    rng r = {8};
    for (int round = 0; round < 100000; round++) {
        size_t size = rng_below(&r, 8) ? sizeof known : 1 + rng_below(&r, sizeof known);
        uint8_t *data = memcpy(malloc(size), &known, size);
        data[rng_below(&r, size) / 4 * 4] = (uint8_t)rng_below(&r, 5); // often a link
        if (round % 2)
            rng_damage(&r, data, size);
        inline_tree *tree = inline_tree_decode(data, size);
        for (uint32_t i = 0; tree && i < tree->inlinee_count; i++)
            assert_true(inline_tree_inlinees(tree)[i].parent <= i ||
                        inline_tree_inlinees(tree)[i].parent == INLINE_TREE_NO_PARENT);
        for (uint32_t i = 0; tree && i < tree->position_count; i++) {
            const recording_position *at = inline_tree_positions(tree) + i;
            assert_true(at->inlinee <= tree->inlinee_count);
            assert_true(i == 0 || at[-1].offset < at->offset);
        }
        free(tree);
        free(data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_become_parents),
        cmocka_unit_test(any_data_gives_a_valid_tree_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
