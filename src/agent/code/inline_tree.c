// Decodes an inline tree. The data is two counts, then that many nodes and mappings, packed:
//
//   node     function:8  il_offset:4  first_child:4  next_sibling:4     node 0 is the method itself
//   mapping  il_offset:4  node:4  native_offset:4  flags:1              by rising native offset
#include "agent/code/inline_tree.h"

#include "util/byte_reader.h"

#include <stdlib.h>

enum {
    HEADER_SIZE = 8,
    NODE_SIZE = 20,
    MAPPING_SIZE = 13
};

#define FIRST_SPECIAL_IL_OFFSET UINT32_C(0xfffffff0) // no mapping, prolog, epilog

inline_tree *inline_tree_new(size_t inlinee_count, size_t position_count)
{
    size_t size = sizeof(inline_tree) +
                  inlinee_count * (sizeof(uint64_t) + sizeof(recording_inlinee)) +
                  position_count * sizeof(recording_position);
    inline_tree *tree = calloc(1, size);
    if (tree) {
        tree->size = size;
        tree->inlinee_count = (uint32_t)inlinee_count;
        tree->position_count = (uint32_t)position_count;
    }
    return tree;
}

static uint32_t read_il_offset(cursor *c)
{
    uint32_t offset = cursor_u32(c);
    return offset >= FIRST_SPECIAL_IL_OFFSET ? RECORDING_NO_IL_OFFSET : offset;
}

// Nodes are numbered as they are inlined, so a parent comes first; siblings are in either order.
static bool adopt_children(cursor c, inline_tree *tree, uint32_t parent, uint32_t child)
{
    for (; child != 0; child = cursor_u32(&c)) {
        if (child <= parent || child > tree->inlinee_count)
            return false;
        recording_inlinee *inlinee = inline_tree_inlinees(tree) + child - 1;
        if (inlinee->parent != INLINE_TREE_NO_PARENT)
            return false;
        inlinee->parent = parent;
        c.at = HEADER_SIZE + (size_t)(child + 1) * NODE_SIZE - sizeof(uint32_t);
    }
    return true;
}

static bool read_nodes(cursor *c, inline_tree *tree)
{
    recording_inlinee *inlinees = inline_tree_inlinees(tree);
    for (uint32_t i = 0; i < tree->inlinee_count; i++)
        inlinees[i].parent = INLINE_TREE_NO_PARENT;
    for (uint32_t node = 0; node <= tree->inlinee_count; node++) {
        uint64_t function = cursor_unsigned(c, 8);
        uint32_t il_offset = read_il_offset(c);
        if (node > 0) {
            tree->functions[node - 1] = function;
            inlinees[node - 1].il_offset = il_offset;
        }
        uint32_t first_child = cursor_u32(c);
        cursor_skip(c, sizeof(uint32_t));
        if (!adopt_children(*c, tree, node, first_child))
            return false;
    }
    return true;
}

// Of the statements that begin at one offset, all but the last produced no code.
static bool read_positions(cursor *c, inline_tree *tree)
{
    recording_position *positions = inline_tree_positions(tree);
    uint32_t count = 0;
    while (cursor_has_more(c)) {
        recording_position next = {.il_offset = read_il_offset(c)};
        next.inlinee = cursor_u32(c);
        next.offset = cursor_u32(c);
        cursor_skip(c, 1);
        if (next.inlinee > tree->inlinee_count ||
            (count > 0 && next.offset < positions[count - 1].offset))
            return false;
        if (count > 0 && next.offset == positions[count - 1].offset)
            count--;
        positions[count++] = next;
    }
    tree->position_count = count;
    return true;
}

inline_tree *inline_tree_decode(const uint8_t *data, size_t size)
{
    cursor c = {data, 0, size, false};
    uint32_t node_count = cursor_u32(&c);
    uint32_t mapping_count = cursor_u32(&c);
    if (node_count < 2 || mapping_count == 0 || size > INLINE_TREE_MAX_BYTES ||
        size !=
            HEADER_SIZE + (uint64_t)node_count * NODE_SIZE + (uint64_t)mapping_count * MAPPING_SIZE)
        return NULL;
    inline_tree *tree = inline_tree_new(node_count - 1, mapping_count);
    if (tree && read_nodes(&c, tree) && read_positions(&c, tree))
        return tree;
    free(tree);
    return NULL;
}
