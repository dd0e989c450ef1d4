// The data is two counts, then that many nodes and mappings, packed:
//
//   node     function:8  il_offset:4  first_child:4  next_sibling:4     node 0 is the method itself
//   mapping  il_offset:4  node:4  native_offset:4  flags:1              by rising native offset
#include "agent/code/inline_tree.h"

#include "agent/unwind/cursor.h"

#include <stdlib.h>

enum {
    HEADER_SIZE = 8,
    NODE_SIZE = 20,
    MAPPING_SIZE = 13
};

#define FIRST_SPECIAL_IL_OFFSET UINT32_C(0xfffffff0) // no mapping, prolog, epilog

typedef struct {
    uint64_t function;
    uint32_t il_offset, parent;
    uint32_t number; // among the inlinees that are kept; before those are counted, any but 0
    bool has_parent;
} node;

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
static bool adopt_children(cursor c, node *nodes, uint32_t count, uint32_t parent, uint32_t child)
{
    for (; child != 0; child = cursor_u32(&c)) {
        if (child <= parent || child >= count || nodes[child].has_parent)
            return false;
        nodes[child].parent = parent;
        nodes[child].has_parent = true;
        c.at = HEADER_SIZE + (size_t)(child + 1) * NODE_SIZE - sizeof(uint32_t);
    }
    return true;
}

static bool read_nodes(cursor *c, node *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        nodes[i].function = cursor_unsigned(c, 8);
        nodes[i].il_offset = read_il_offset(c);
        uint32_t first_child = cursor_u32(c);
        cursor_skip(c, sizeof(uint32_t));
        if ((i > 0 && !nodes[i].has_parent) || !adopt_children(*c, nodes, count, i, first_child))
            return false;
    }
    return true;
}

// Of the statements that begin at one offset, all but the last came to no code. Returns how many
// positions there are, or 0.
static size_t read_positions(cursor *c, uint32_t node_count, recording_position *positions)
{
    size_t count = 0;
    while (cursor_has_more(c)) {
        recording_position next = {.il_offset = read_il_offset(c)};
        next.inlinee = cursor_u32(c);
        next.offset = cursor_u32(c);
        cursor_skip(c, 1);
        if (next.inlinee >= node_count || (count > 0 && next.offset < positions[count - 1].offset))
            return 0;
        if (count > 0 && next.offset == positions[count - 1].offset)
            count--;
        positions[count++] = next;
    }
    return count;
}

static uint32_t number_used_nodes(node *nodes, uint32_t count, const recording_position *positions,
                                  size_t position_count)
{
    for (size_t i = 0; i < position_count; i++)
        for (uint32_t at = positions[i].inlinee; at != 0 && !nodes[at].number;
             at = nodes[at].parent)
            nodes[at].number = 1;
    uint32_t used = 0;
    for (uint32_t i = 1; i < count; i++)
        if (nodes[i].number)
            nodes[i].number = ++used;
    return used;
}

static inline_tree *build(node *nodes, uint32_t count, const recording_position *positions,
                          size_t position_count)
{
    uint32_t used = number_used_nodes(nodes, count, positions, position_count);
    inline_tree *tree = used ? inline_tree_new(used, position_count) : NULL;
    if (!tree)
        return NULL;
    for (const node *n = nodes; n < nodes + count; n++) {
        if (n->number) {
            tree->functions[n->number - 1] = n->function;
            inline_tree_inlinees(tree)[n->number - 1] =
                (recording_inlinee){0, nodes[n->parent].number, n->il_offset};
        }
    }
    for (size_t i = 0; i < position_count; i++) {
        inline_tree_positions(tree)[i] = positions[i];
        inline_tree_positions(tree)[i].inlinee = nodes[positions[i].inlinee].number;
    }
    return tree;
}

inline_tree *inline_tree_decode(const uint8_t *data, size_t size)
{
    cursor c = {data, 0, size, false};
    uint32_t node_count = cursor_u32(&c);
    uint32_t mapping_count = cursor_u32(&c);
    if (node_count < 2 || mapping_count == 0 || size > INLINE_TREE_MOST_BYTES ||
        size !=
            HEADER_SIZE + (uint64_t)node_count * NODE_SIZE + (uint64_t)mapping_count * MAPPING_SIZE)
        return NULL;
    node *nodes = calloc(node_count, sizeof *nodes);
    recording_position *positions = calloc(mapping_count, sizeof *positions);
    inline_tree *tree = NULL;
    if (nodes && positions && read_nodes(&c, nodes, node_count))
        tree = build(nodes, node_count, positions, read_positions(&c, node_count, positions));
    free(positions);
    free(nodes);
    return tree;
}
