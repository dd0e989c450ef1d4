// Parses the ReadyToRun header of a PE image.
#include "agent/code/ready_to_run.h"

#include "agent/unwind/memory.h"
#include "util/pe.h"

enum {
    CLR_NATIVE_HEADER_AT = 64,
    SECTION_EXECUTABLE = 0x20000000,
    READY_TO_RUN_FUNCTIONS = 102,
    READY_TO_RUN_COMPONENTS = 115,
    READY_TO_RUN_OWNER = 116,
};

typedef struct {
    char signature[4];
    uint16_t major, minor;
    uint32_t flags, section_count;
} ready_to_run_header;

// An assembly points to the header from its CLR header. A composite image has none of those, and
// exports the header as its only symbol.
static uint32_t find_header(const pe_image *image)
{
    uint32_t address = 0;
    pe_range clr = pe_directory(image, PE_DIRECTORY_CLR);
    if (clr.size != 0 &&
        pe_read(image, (uint64_t)clr.address + CLR_NATIVE_HEADER_AT, &address, sizeof address) &&
        address != 0)
        return address;
    pe_exports exports;
    if (pe_read(image, pe_directory(image, PE_DIRECTORY_EXPORTS).address, &exports,
                sizeof exports) &&
        pe_read(image, exports.functions, &address, sizeof address))
        return address;
    return 0;
}

static void find_executable_part(const pe_image *image, ready_to_run_code *code)
{
    pe_section s;
    for (size_t i = 0; pe_read_section(image, i, &s); i++) {
        if (!(s.flags & SECTION_EXECUTABLE) || (uint64_t)s.address + s.size > image->size)
            continue;
        uintptr_t start = image->base + s.address;
        if (code->end == 0 || start < code->start)
            code->start = start;
        if (start + s.size > code->end)
            code->end = start + s.size;
    }
}

static void take_functions(const pe_image *image, pe_range rows, ready_to_run_code *code)
{
    uintptr_t address = image->base + rows.address;
    if ((uint64_t)rows.address + rows.size > image->size || address % sizeof(uint32_t) != 0)
        return;
    code->functions = (pdata_table){
        .rows = (const uint32_t *)(const void *)memory_at(address),
        .row_count = (uint32_t)(rows.size / (pdata_row_words * sizeof(uint32_t))),
        .infos = memory_at(image->base),
        .infos_size = image->size,
        .code = image->base,
    };
}

bool ready_to_run_read(uintptr_t base, bool flat, ready_to_run_code *code)
{
    *code = (ready_to_run_code){0};
    pe_image image;
    uint64_t at = pe_open(&image, base, flat, memory_read) ? find_header(&image) : 0;
    ready_to_run_header header;
    if (!pe_read(&image, at, &header, sizeof header) || memcmp(header.signature, "RTR", 4) != 0)
        return false;

    struct {
        uint32_t type;
        pe_range place;
    } sections[PE_MAX_ROWS];
    if (header.section_count > PE_MAX_ROWS ||
        !pe_read(&image, at + sizeof header, sections, header.section_count * sizeof *sections))
        return false;
    for (size_t i = 0; i < header.section_count; i++) {
        if (sections[i].type == READY_TO_RUN_FUNCTIONS && !flat)
            take_functions(&image, sections[i].place, code);
        else if (sections[i].type == READY_TO_RUN_COMPONENTS)
            code->is_composite = true;
        else if (sections[i].type == READY_TO_RUN_OWNER)
            pe_read_text(&image, sections[i].place, code->owner, sizeof code->owner);
    }
    if (!flat)
        find_executable_part(&image, code);
    return true;
}
