// Reads a body's header, and one instruction at a time. Trusts no byte, and calls only the opcode
// table: the agent links this without the rest of the folder.
#include "kit/il/step.h"

#include "kit/il/il.h"
#include "util/bytes.h"

#include <string.h>

const char *cameo__il_read_header(cameo_bytes body, il_header *header)
{
    unsigned format = body.size ? body.data[0] & HEADER_FORMAT_MASK : 0;
    size_t header_size = 1;
    *header = (il_header){0};
    if (format == HEADER_TINY) {
        header->code.size = body.data[0] >> 2;
    } else if (format == HEADER_FAT && body.size >= FAT_HEADER_SIZE &&
               body.data[1] >> 4 >= FAT_HEADER_SIZE / 4) {
        header_size = (size_t)(body.data[1] >> 4) * 4;
        header->has_section = body.data[0] & HEADER_MORE_SECTIONS;
        header->init_locals = body.data[0] & HEADER_INIT_LOCALS;
        header->code.size = bytes_load32(body.data + 4);
        header->locals.value = bytes_load32(body.data + 8);
    } else {
        return "the body has neither a tiny nor a fat header";
    }
    if (header_size > body.size || header->code.size > body.size - header_size)
        return "the code is cut short";
    header->code.data = body.data + header_size;
    return header->code.size ? NULL : "the body has no code";
}

cameo_bytes_result cameo_il_find_code(cameo_bytes body)
{
    il_header header;
    if (cameo__il_read_header(body, &header))
        return (cameo_bytes_result){.hr = CAMEO_E_INVALIDPROGRAM};
    return (cameo_bytes_result){CAMEO_OK, header.code};
}

// A branch holds its target's offset, and a switch its count.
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

bool cameo__il_step(cameo_bytes code, uint32_t offset, cameo_il_step *step)
{
    *step = (cameo_il_step){.opcode = CAMEO_IL_LABEL};
    if (offset >= code.size)
        return false;
    uint64_t at = offset;
    unsigned number = code.data[at++];
    if (number == TWO_BYTE_LEAD && at < code.size)
        number = TWO_BYTE_BASE + code.data[at++];
    cameo_il_instruction i = {.opcode = (cameo_il_opcode)number};
    const il_opcode_info *info = number < CAMEO_IL_LABEL ? cameo__il_info(i.opcode) : NULL;
    if (!info)
        return false;
    cameo__il_generalize(&i);
    step->opcode = i.opcode;

    unsigned size = cameo__il_operand_size((il_operand)info->operand);
    uint64_t end = at + size;
    if (number == CAMEO_IL_SWITCH && end <= code.size)
        end += 4 * (uint64_t)bytes_load32(code.data + at);
    if (end > code.size || end > UINT32_MAX)
        return false;
    step->next_offset = (uint32_t)end;
    set_operand(&i, (il_operand)info->operand, bytes_load(code.data + at, size), step->next_offset);
    step->integer = i.integer; // the whole union
    return true;
}

cameo_il_step_result cameo_il_step_at(cameo_bytes code, uint32_t offset)
{
    cameo_il_step step;
    if (!cameo__il_step(code, offset, &step))
        return (cameo_il_step_result){.hr = CAMEO_E_INVALIDPROGRAM};
    return (cameo_il_step_result){CAMEO_OK, step};
}
