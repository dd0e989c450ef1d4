// Turns a list into a method body (ECMA-335 II.25.4) and an IL map. Calls the checker, and the
// method's il_tokens.
#include "kit/il/check.h"

#include <string.h>

// Widening one branch can push another out of reach, and so on down a chain. Compilers' code
// settles in a few rounds; past this many, all branches are widened, to keep the time linear.
enum {
    MAX_WIDENING_ROUNDS = 32
};

static uint32_t target_count(const cameo_il_instruction *i)
{
    uint32_t count = 0;
    while (i->opcode == CAMEO_IL_SWITCH && i->targets[count])
        count++;
    return count;
}

static uint64_t size_of(const il_node *node)
{
    if (node->form == CAMEO_IL_LABEL)
        return 0;
    return ((unsigned)node->form >= TWO_BYTE_BASE ? 2U : 1U) +
           cameo__il_operand_size(il_operand_of(node->form)) +
           4 * (uint64_t)target_count(&node->instruction);
}

static uint32_t offset_of(cameo_il_instruction *place)
{
    return il_node_of(place)->offset;
}

static uint64_t assign_offsets(cameo_il *il)
{
    uint64_t offset = 0;
    for (cameo_il_instruction *i = il->first; i; i = i->next) {
        il_node_of(i)->offset = (uint32_t)offset;
        offset += size_of(il_node_of(i));
    }
    return offset;
}

static bool widen_branches(const il_analysis *a, bool all)
{
    bool widened = false;
    for (uint32_t n = 0; n < a->count; n++) {
        il_node *node = a->instructions[n];
        if (il_operand_of(node->form) != OPERAND_BRANCH8)
            continue;
        int64_t distance = (int64_t)offset_of(node->instruction.target) - node->offset - 2;
        if (all || distance < INT8_MIN || distance > INT8_MAX) {
            node->form = node->instruction.opcode;
            widened = true;
        }
    }
    return widened;
}

// Gives every instruction its form and offset. Returns the size of the code.
static uint64_t lay_out(cameo_il *il, const il_analysis *a)
{
    for (cameo_il_instruction *i = il->first; i; i = i->next)
        il_node_of(i)->form = cameo__il_shortest(i);
    for (int round = 0;; round++) {
        uint64_t size = assign_offsets(il);
        if (size > CAMEO_IL_MAX_CODE_SIZE || !widen_branches(a, round == MAX_WIDENING_ROUNDS))
            return size;
    }
}

static uint8_t *put(uint8_t *out, uint64_t value, unsigned size)
{
    for (; size; size--, value >>= 8)
        *out++ = (uint8_t)value;
    return out;
}

static uint64_t operand_bits(const cameo_il_instruction *i, il_operand operand, uint32_t end)
{
    uint32_t bits32;
    uint64_t bits64;
    switch (operand) {
    case OPERAND_REAL32:
        memcpy(&bits32, &i->real32, sizeof bits32);
        return bits32;
    case OPERAND_REAL64:
        memcpy(&bits64, &i->real64, sizeof bits64);
        return bits64;
    case OPERAND_BRANCH8:
    case OPERAND_BRANCH32:
        return offset_of(i->target) - end;
    case OPERAND_SWITCH:
        return target_count(i);
    default:
        return operand >= OPERAND_METHOD ? i->token.value : (uint64_t)i->integer;
    }
}

static uint8_t *put_instruction(uint8_t *out, const il_node *node)
{
    const cameo_il_instruction *i = &node->instruction;
    il_operand operand = il_operand_of(node->form);
    uint32_t end = node->offset + (uint32_t)size_of(node);
    if ((unsigned)node->form >= TWO_BYTE_BASE)
        *out++ = TWO_BYTE_LEAD;
    *out++ = (uint8_t)node->form;
    out = put(out, operand_bits(i, operand, end), cameo__il_operand_size(operand));
    for (uint32_t n = 0, count = target_count(i); n < count; n++)
        out = put(out, offset_of(i->targets[n]) - end, 4);
    return out;
}

static bool fits_small_clause(cameo_il_instruction *start, cameo_il_instruction *end)
{
    return offset_of(start) <= UINT16_MAX && offset_of(end) - offset_of(start) <= UINT8_MAX;
}

static bool needs_fat_section(const il_analysis *a)
{
    bool small = SECTION_HEADER_SIZE + a->clause_count * SMALL_CLAUSE_SIZE <= UINT8_MAX;
    for (uint32_t n = 0; n < a->clause_count && small; n++) {
        const cameo_il_clause *c = a->clauses[n];
        small = fits_small_clause(c->try_start, c->try_end) &&
                fits_small_clause(c->handler_start, c->handler_end);
    }
    return !small;
}

static uint8_t *put_section(uint8_t *out, const il_analysis *a)
{
    bool fat = needs_fat_section(a);
    unsigned wide = fat ? 4 : 2;
    unsigned narrow = fat ? 4 : 1;
    *out++ = SECTION_CLAUSES | (fat ? SECTION_FAT : 0);
    out =
        put(out,
            SECTION_HEADER_SIZE + a->clause_count * (fat ? FAT_CLAUSE_SIZE : SMALL_CLAUSE_SIZE), 3);
    for (uint32_t n = 0; n < a->clause_count; n++) {
        const cameo_il_clause *c = a->clauses[n];
        out = put(out, c->kind, wide);
        out = put(out, offset_of(c->try_start), wide);
        out = put(out, offset_of(c->try_end) - offset_of(c->try_start), narrow);
        out = put(out, offset_of(c->handler_start), wide);
        out = put(out, offset_of(c->handler_end) - offset_of(c->handler_start), narrow);
        if (c->kind == CAMEO_IL_CLAUSE_FILTER)
            out = put(out, offset_of(c->filter_start), 4);
        else
            out = put(out, c->kind == CAMEO_IL_CLAUSE_CATCH ? c->catch_type.value : 0, 4);
    }
    return out;
}

static uint8_t *put_header(uint8_t *out, const cameo_il *il, const il_analysis *a,
                           uint32_t code_size, cameo_token locals)
{
    // A tiny header cannot ask for zeroed memory, which localloc needs even without locals.
    if (code_size <= TINY_MAX_CODE_SIZE && a->max_stack <= TINY_MAX_STACK && !locals.value &&
        !a->clause_count && !(il->init_locals && a->uses_localloc))
        return put(out, code_size << 2 | HEADER_TINY, 1);
    *out++ = HEADER_FAT | (a->clause_count ? HEADER_MORE_SECTIONS : 0) |
             (il->init_locals ? HEADER_INIT_LOCALS : 0);
    *out++ = FAT_HEADER_SIZE / 4 << 4;
    out = put(out, a->max_stack, 2);
    out = put(out, code_size, 4);
    return put(out, locals.value, 4);
}

static cameo_bytes write_body(cameo_il *il, const il_analysis *a, uint32_t code_size)
{
    cameo_token locals = il->first_added_local ? il->tokens->define_locals(il) : il->locals_token;
    size_t section_start = (FAT_HEADER_SIZE + (size_t)code_size + 3) & ~(size_t)3;
    size_t max_size =
        section_start + SECTION_HEADER_SIZE + (size_t)a->clause_count * FAT_CLAUSE_SIZE;
    uint8_t *body = cameo__il_alloc(il, max_size, 1);
    if (!body)
        return (cameo_bytes){0};
    uint8_t *out = put_header(body, il, a, code_size, locals);
    for (uint32_t n = 0; n < a->count; n++)
        out = put_instruction(out, a->instructions[n]);
    if (a->clause_count)
        out = put_section(body + section_start, a);
    return (cameo_bytes){body, (size_t)(out - body)};
}

// The runtime does not interpolate, so every original instruction gets an entry. Both columns
// must ascend: one that was removed, with nothing in its place, yields to the next.
static void write_map(cameo_il *il, const il_analysis *a, cameo_il_encoded *encoded)
{
    cameo_il_map *map = cameo__il_alloc(il, a->count, sizeof *map);
    uint32_t count = 0;
    for (cameo_il_instruction *i = il->first; map && i && il_index_of(i) < a->count; i = i->next) {
        if (i->original_offset == CAMEO_IL_NO_OFFSET ||
            (count && i->original_offset <= map[count - 1].old_offset))
            continue;
        if (count && map[count - 1].new_offset == offset_of(i))
            count--;
        map[count++] = (cameo_il_map){i->original_offset, offset_of(i), true};
    }
    encoded->map = (cameo_il_map_list){map, count};
}

cameo_il_encoded_result cameo_il_encode(cameo_il *il)
{
    il_analysis a;
    cameo_il_encoded encoded = {0};
    if (il_check(il, &a)) {
        uint64_t code_size = lay_out(il, &a);
        if (code_size > CAMEO_IL_MAX_CODE_SIZE)
            cameo__il_fail(il, CAMEO_E_LIMIT, "more than %d bytes of code", CAMEO_IL_MAX_CODE_SIZE);
        encoded.body = write_body(il, &a, (uint32_t)code_size);
        write_map(il, &a, &encoded);
    }
    if (!il_ok(il))
        return (cameo_il_encoded_result){.hr = il->status};
    return (cameo_il_encoded_result){CAMEO_OK, encoded};
}
