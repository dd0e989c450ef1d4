// Turns the bytes of a method body (ECMA-335 II.25.4) into a list. Trusts none of them.
// Calls the stepper and the list.
#include "kit/il/il.h"
#include "kit/il/step.h"
#include "util/byte_reader.h"

typedef struct {
    cameo_il *il;
    const uint8_t *code;
    uint32_t code_size;
    cameo_il_instruction **at; // by offset, the end included; null inside an instruction
} decoder;

static bool malformed(cameo_il *il, const char *problem)
{
    return cameo__il_fail(il, CAMEO_E_INVALIDPROGRAM, "%s", problem);
}

// Appends the instruction at `*offset`, and moves past it. For now a branch holds its target's
// offset, and a switch its count.
static bool decode_instruction(decoder *d, uint32_t *offset)
{
    cameo_il_step step;
    bool whole = cameo__il_step((cameo_bytes){d->code, d->code_size}, *offset, &step);
    if (step.opcode == CAMEO_IL_LABEL)
        return cameo__il_fail(d->il, CAMEO_E_INVALIDPROGRAM, "IL_%04x holds no known opcode",
                              (unsigned)*offset);
    cameo_il_instruction *i = d->at[*offset] = cameo__il_insert(d->il, step.opcode);
    i->original_offset = *offset;
    i->integer = step.integer; // the whole union
    *offset = step.next_offset;
    return whole ? il_ok(d->il) : cameo__il_reject(d->il, i, "runs past the end of the code");
}

// The one label at `offset`, made on first use. Null if no instruction starts or ends there.
static cameo_il_instruction *label_at(decoder *d, int64_t offset)
{
    if (offset < 0 || offset > d->code_size || (offset < d->code_size && !d->at[offset]))
        return NULL;
    cameo_il_instruction *there = d->at[offset];
    if (!there || there->opcode != CAMEO_IL_LABEL) {
        d->il->cursor = there ? there->previous : d->il->last;
        there = d->at[offset] = cameo__il_insert(d->il, CAMEO_IL_LABEL);
    }
    return there;
}

static cameo_il_instruction *target_at(decoder *d, cameo_il_instruction *branch, int64_t offset)
{
    cameo_il_instruction *label = offset < d->code_size ? label_at(d, offset) : NULL;
    if (!label)
        cameo__il_reject(d->il, branch, "does not go to the start of an instruction");
    return label;
}

static void link_switch(decoder *d, cameo_il_instruction *i)
{
    size_t count = (size_t)i->integer;
    const uint8_t *table = d->code + i->original_offset + 5;
    int64_t end = table + 4 * count - d->code;
    i->targets = cameo__il_alloc(d->il, count + 1, sizeof(cameo_il_instruction *));
    for (size_t n = 0; n < count && il_ok(d->il); n++)
        i->targets[n] = target_at(d, i, end + (int32_t)bytes_load32(table + 4 * n));
}

static bool decode_code(decoder *d)
{
    for (uint32_t offset = 0; offset < d->code_size;) {
        if (!decode_instruction(d, &offset))
            return false;
    }
    for (cameo_il_instruction *i = d->il->first; i && il_ok(d->il); i = i->next) {
        if (i->opcode == CAMEO_IL_SWITCH)
            link_switch(d, i);
        else if (il_operand_of(i->opcode) == OPERAND_BRANCH32)
            i->target = target_at(d, i, i->integer);
    }
    return il_ok(d->il);
}

static bool decode_clause(decoder *d, cursor *in, bool fat)
{
    unsigned wide = fat ? 4 : 2;
    unsigned narrow = fat ? 4 : 1;
    uint64_t kind = cursor_unsigned(in, wide);
    if (kind > CAMEO_IL_CLAUSE_FINALLY && kind != CAMEO_IL_CLAUSE_FAULT)
        return malformed(d->il, "a clause is of no known kind");
    cameo_il_clause c = {.kind = (cameo_il_clause_kind)kind};
    int64_t start = (int64_t)cursor_unsigned(in, wide);
    c.try_start = label_at(d, start);
    c.try_end = label_at(d, start + (int64_t)cursor_unsigned(in, narrow));
    start = (int64_t)cursor_unsigned(in, wide);
    c.handler_start = label_at(d, start);
    c.handler_end = label_at(d, start + (int64_t)cursor_unsigned(in, narrow));
    uint32_t type_or_filter = cursor_u32(in);
    if (kind == CAMEO_IL_CLAUSE_CATCH)
        c.catch_type.value = type_or_filter;
    if (kind == CAMEO_IL_CLAUSE_FILTER)
        c.filter_start = label_at(d, type_or_filter);
    if (!c.try_start || !c.try_end || !c.handler_start || !c.handler_end ||
        (kind == CAMEO_IL_CLAUSE_FILTER && !c.filter_start))
        return malformed(d->il, "a clause starts or ends where no instruction does");
    cameo_il_add_clause(d->il, c);
    return il_ok(d->il);
}

static bool decode_section(decoder *d, cameo_bytes body)
{
    size_t start = ((size_t)(d->code - body.data) + d->code_size + 3) & ~(size_t)3;
    if (start + SECTION_HEADER_SIZE > body.size)
        return malformed(d->il, "the exception table is missing");
    const uint8_t *section = body.data + start;
    if ((section[0] & ~SECTION_FAT) != SECTION_CLAUSES)
        return malformed(d->il, "the code is followed by something other than one exception table");
    bool fat = section[0] & SECTION_FAT;
    size_t clause_size = fat ? FAT_CLAUSE_SIZE : SMALL_CLAUSE_SIZE;
    // Dividing as the runtime does accepts a size that leaves the section's own header out.
    size_t count = (size_t)bytes_load(section + 1, fat ? 3 : 1) / clause_size;
    cursor clauses = {body.data, start + SECTION_HEADER_SIZE, body.size, false};
    if (count * clause_size > cursor_left(&clauses))
        return malformed(d->il, "the exception table is cut short");
    for (size_t n = 0; n < count; n++) {
        if (!decode_clause(d, &clauses, fat))
            return false;
    }
    return true;
}

bool cameo__il_decode_body(cameo_il *il, cameo_bytes body)
{
    il_header header;
    const char *problem = cameo__il_read_header(body, &header);
    if (problem)
        return malformed(il, problem);
    il->init_locals = header.init_locals;
    il->locals_token = header.locals;
    decoder d = {.il = il, .code = header.code.data, .code_size = (uint32_t)header.code.size};
    if (d.code_size > CAMEO_IL_MAX_CODE_SIZE)
        return cameo__il_fail(il, CAMEO_E_LIMIT, "more than %d bytes of code",
                              CAMEO_IL_MAX_CODE_SIZE);
    d.at = cameo__il_alloc(il, (size_t)d.code_size + 1, sizeof(cameo_il_instruction *));
    bool decoded = d.at && decode_code(&d) && (!header.has_section || decode_section(&d, body));
    cameo_il_at_start(il);
    return decoded;
}
