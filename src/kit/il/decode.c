// Turns the bytes of a method body (ECMA-335 II.25.4) into a list. Trusts none of them.
// Calls the list.
#include "kit/il/il.h"

#include <string.h>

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

static uint64_t read_unsigned(const uint8_t *bytes, unsigned size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static uint32_t read32(const uint8_t *bytes)
{
    return (uint32_t)read_unsigned(bytes, 4);
}

// Stores an operand. For now a branch holds its target's offset, and a switch its count.
static void set_operand(cameo_il_instruction *i, il_operand operand, uint64_t bits, uint32_t end)
{
    uint32_t low = (uint32_t)bits;
    if (operand >= OPERAND_METHOD) {
        i->token.value = low;
    } else if (operand == OPERAND_REAL32) {
        memcpy(&i->real32, &low, sizeof low);
    } else if (operand == OPERAND_REAL64) {
        memcpy(&i->real64, &bits, sizeof bits);
    } else if (operand == OPERAND_INT8 || operand == OPERAND_BRANCH8) {
        i->integer = (int64_t)(low ^ 0x80) - 0x80;
    } else if (operand == OPERAND_INT32 || operand == OPERAND_BRANCH32) {
        i->integer = (int32_t)low;
    } else if (operand != OPERAND_NONE) {
        i->integer = (int64_t)bits;
    }
    if (operand == OPERAND_BRANCH8 || operand == OPERAND_BRANCH32)
        i->integer += end;
}

// Appends the instruction at `*offset`, and moves past it.
static bool decode_instruction(decoder *d, uint32_t *offset)
{
    uint32_t start = *offset;
    uint32_t next = start + 1;
    unsigned code = d->code[start];
    if (code == TWO_BYTE_LEAD && next < d->code_size)
        code = TWO_BYTE_BASE + d->code[next++];
    const il_opcode_info *info =
        code < CAMEO_IL_LABEL ? cameo__il_info((cameo_il_opcode)code) : NULL;
    if (!info)
        return cameo__il_fail(d->il, CAMEO_E_INVALIDPROGRAM, "IL_%04x holds no known opcode",
                              (unsigned)start);
    cameo_il_instruction *i = d->at[start] = cameo__il_insert(d->il, (cameo_il_opcode)code);
    i->original_offset = start;

    unsigned size = cameo__il_operand_size((il_operand)info->operand);
    uint64_t end = next + size;
    if (code == CAMEO_IL_SWITCH && end <= d->code_size)
        end += 4 * (uint64_t)read32(d->code + next);
    if (end > d->code_size)
        return cameo__il_reject(d->il, i, "runs past the end of the code");
    *offset = (uint32_t)end;
    set_operand(i, (il_operand)info->operand, read_unsigned(d->code + next, size), *offset);
    return il_ok(d->il);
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
        i->targets[n] = target_at(d, i, end + (int32_t)read32(table + 4 * n));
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

static uint32_t take(const uint8_t **bytes, unsigned size)
{
    *bytes += size;
    return (uint32_t)read_unsigned(*bytes - size, size);
}

static bool decode_clause(decoder *d, const uint8_t *bytes, bool fat)
{
    unsigned wide = fat ? 4 : 2;
    unsigned narrow = fat ? 4 : 1;
    uint32_t kind = take(&bytes, wide);
    if (kind > CAMEO_IL_CLAUSE_FINALLY && kind != CAMEO_IL_CLAUSE_FAULT)
        return malformed(d->il, "a clause is of no known kind");
    cameo_il_clause c = {.kind = (cameo_il_clause_kind)kind};
    int64_t start = take(&bytes, wide);
    c.try_start = label_at(d, start);
    c.try_end = label_at(d, start + take(&bytes, narrow));
    start = take(&bytes, wide);
    c.handler_start = label_at(d, start);
    c.handler_end = label_at(d, start + take(&bytes, narrow));
    if (kind == CAMEO_IL_CLAUSE_CATCH)
        c.catch_type.value = read32(bytes);
    if (kind == CAMEO_IL_CLAUSE_FILTER)
        c.filter_start = label_at(d, read32(bytes));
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
    size_t count = (size_t)read_unsigned(section + 1, fat ? 3 : 1) / clause_size;
    if (start + SECTION_HEADER_SIZE + count * clause_size > body.size)
        return malformed(d->il, "the exception table is cut short");
    for (size_t n = 0; n < count; n++) {
        if (!decode_clause(d, section + SECTION_HEADER_SIZE + n * clause_size, fat))
            return false;
    }
    return true;
}

bool cameo__il_decode_body(cameo_il *il, cameo_bytes body)
{
    decoder d = {.il = il};
    unsigned format = body.size ? body.data[0] & HEADER_FORMAT_MASK : 0;
    size_t header_size = 1;
    bool has_section = false;
    if (format == HEADER_TINY) {
        d.code_size = body.data[0] >> 2;
    } else if (format == HEADER_FAT && body.size >= FAT_HEADER_SIZE &&
               body.data[1] >> 4 >= FAT_HEADER_SIZE / 4) {
        header_size = (size_t)(body.data[1] >> 4) * 4;
        has_section = body.data[0] & HEADER_MORE_SECTIONS;
        il->init_locals = body.data[0] & HEADER_INIT_LOCALS;
        d.code_size = read32(body.data + 4);
        il->locals_token.value = read32(body.data + 8);
    } else {
        return malformed(il, "the body has neither a tiny nor a fat header");
    }
    if (header_size > body.size || d.code_size > body.size - header_size)
        return malformed(il, "the code is cut short");
    d.code = body.data + header_size;
    if (d.code_size == 0)
        return malformed(il, "the body has no code");
    if (d.code_size > CAMEO_IL_MAX_CODE_SIZE)
        return cameo__il_fail(il, CAMEO_E_LIMIT, "more than %d bytes of code",
                              CAMEO_IL_MAX_CODE_SIZE);
    d.at = cameo__il_alloc(il, (size_t)d.code_size + 1, sizeof(cameo_il_instruction *));
    bool decoded = d.at && decode_code(&d) && (!has_section || decode_section(&d, body));
    cameo_il_at_start(il);
    return decoded;
}
