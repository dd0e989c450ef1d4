// Edits a method's lists of instructions, clauses and locals, and moves its cursor. Calls the
// scope.
#include "kit/il/il.h"

#include <string.h>

cameo_il *cameo__il_new(cameo_scope *s, const il_tokens *tokens)
{
    cameo_il *il = cameo_scope_alloc(s, sizeof *il);
    if (il)
        *il = (cameo_il){.scope = s, .tokens = tokens};
    return il;
}

cameo_il_method cameo_il_get_method(const cameo_il *il)
{
    return il->method;
}

cameo_il_instruction *cameo_il_first(const cameo_il *il)
{
    return il->first;
}

cameo_il_instruction *cameo_il_last(const cameo_il *il)
{
    return il->last;
}

cameo_il_clause *cameo_il_first_clause(const cameo_il *il)
{
    return il->first_clause;
}

bool cameo__il_holds(const cameo_il *il, cameo_il_instruction *instruction)
{
    return instruction && il_node_of(instruction)->owner == il && il_node_of(instruction)->placed;
}

static bool can_edit_at(cameo_il *il, cameo_il_instruction *instruction)
{
    if (!cameo__il_holds(il, instruction))
        cameo__il_fail(il, CAMEO_E_INVALIDARG,
                       "an edit names an instruction that is not in the list");
    return il_ok(il);
}

void cameo_il_at_start(cameo_il *il)
{
    il->cursor = NULL;
}

void cameo_il_at_end(cameo_il *il)
{
    il->cursor = il->last;
}

// The prefix just before `instruction`, or null. Removed prefixes leave labels in between, but
// only a few: looking further would make removing a long run of code quadratic.
static cameo_il_instruction *prefix_of(cameo_il_instruction *instruction)
{
    enum {
        MAX_PREFIXES = 5
    };
    if (instruction->opcode == CAMEO_IL_LABEL)
        return NULL;
    cameo_il_instruction *before = instruction->previous;
    for (int n = 0; n < MAX_PREFIXES && before && before->opcode == CAMEO_IL_LABEL; n++)
        before = before->previous;
    return il_is_prefix(before) ? before : NULL;
}

void cameo_il_before(cameo_il *il, cameo_il_instruction *instruction)
{
    if (!can_edit_at(il, instruction))
        return;
    for (cameo_il_instruction *i = instruction; i; i = prefix_of(i))
        il->cursor = i->previous;
}

void cameo_il_after(cameo_il *il, cameo_il_instruction *instruction)
{
    if (!can_edit_at(il, instruction))
        return;
    if (il_is_prefix(instruction)) {
        while (instruction->next &&
               (il_is_prefix(instruction) || instruction->opcode == CAMEO_IL_LABEL))
            instruction = instruction->next;
    }
    il->cursor = instruction;
}

void cameo_il_remove(cameo_il *il, cameo_il_instruction *instruction)
{
    if (!can_edit_at(il, instruction))
        return;
    bool alone = il_is_prefix(instruction);
    while (instruction) {
        cameo_il_instruction *prefix = alone ? NULL : prefix_of(instruction);
        instruction->opcode = CAMEO_IL_LABEL;
        instruction = prefix;
    }
}

void cameo_il_replace(cameo_il *il, cameo_il_instruction *instruction)
{
    cameo_il_remove(il, instruction);
    cameo_il_after(il, instruction);
}

void cameo_il_clear(cameo_il *il)
{
    if (!il_ok(il))
        return;
    for (cameo_il_instruction *i = il->first; i; i = i->next)
        il_node_of(i)->placed = false;
    il->first = il->last = il->cursor = NULL;
    il->first_clause = il->last_clause = NULL;
}

cameo_il_instruction *cameo_il_new_label(cameo_il *il)
{
    il_node *node = cameo__il_alloc(il, 1, sizeof *node);
    if (!node)
        node = &il->spare_node;
    node->owner = il;
    node->instruction.opcode = CAMEO_IL_LABEL;
    node->instruction.original_offset = CAMEO_IL_NO_OFFSET;
    return &node->instruction;
}

cameo_il_instruction *cameo_il_place(cameo_il *il, cameo_il_instruction *label)
{
    if (!label || il_node_of(label)->owner != il || il_node_of(label)->placed)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "a label is placed twice, or is not this method's");
    if (!label || !il_ok(il))
        return &il->spare_node.instruction;
    il_node_of(label)->placed = true;
    label->previous = il->cursor;
    label->next = il->cursor ? il->cursor->next : il->first;
    *(label->previous ? &label->previous->next : &il->first) = label;
    *(label->next ? &label->next->previous : &il->last) = label;
    il->cursor = label;
    return label;
}

cameo_il_instruction *cameo__il_insert(cameo_il *il, cameo_il_opcode opcode)
{
    cameo_il_instruction *instruction = cameo_il_place(il, cameo_il_new_label(il));
    instruction->opcode = opcode;
    cameo__il_generalize(instruction);
    return instruction;
}

cameo_il_clause *cameo_il_add_clause(cameo_il *il, cameo_il_clause clause)
{
    cameo_il_clause *added = cameo__il_alloc(il, 1, sizeof *added);
    if (!added)
        return &il->spare_clause;
    *added = clause;
    added->next = NULL;
    *(il->last_clause ? &il->last_clause->next : &il->first_clause) = added;
    il->last_clause = added;
    return added;
}

void cameo_il_remove_clause(cameo_il *il, cameo_il_clause *clause)
{
    cameo_il_clause *before = NULL;
    for (cameo_il_clause *c = il->first_clause; c && il_ok(il); before = c, c = c->next) {
        if (c != clause)
            continue;
        *(before ? &before->next : &il->first_clause) = c->next;
        if (il->last_clause == c)
            il->last_clause = before;
        return;
    }
    cameo__il_fail(il, CAMEO_E_INVALIDARG, "the clause to remove is not one of this method's");
}

uint32_t cameo__il_add_scratch_local(cameo_il *il, cameo_bytes type)
{
    if (il->method.local_count >= CAMEO_IL_MAX_LOCALS)
        cameo__il_fail(il, CAMEO_E_LIMIT, "more than %d locals", CAMEO_IL_MAX_LOCALS);
    il_local *local = cameo__il_alloc(il, 1, sizeof *local);
    if (!local)
        return 0;
    local->type = type;
    *(il->last_added_local ? &il->last_added_local->next : &il->first_added_local) = local;
    il->last_added_local = local;
    return il->method.local_count++;
}

uint32_t cameo_il_add_local_blob(cameo_il *il, cameo_bytes type)
{
    if (!type.data || !type.size)
        cameo__il_fail(il, CAMEO_E_INVALIDARG, "a new local has no type");
    uint8_t *copy = cameo__il_alloc(il, type.size, 1);
    if (!copy || !type.data)
        return 0;
    memcpy(copy, type.data, type.size);
    il->init_locals = true;
    return cameo__il_add_scratch_local(il, (cameo_bytes){copy, type.size});
}
