// PE headers, the ReadyToRun header and the debug directory. Calls memory.h only.
#include "agent/code/pe.h"

#include <string.h>

enum {
    DIRECTORY_EXPORTS = 0,
    DIRECTORY_DEBUG = 6,
    DIRECTORY_CLR = 14,
    CLR_METADATA_AT = 8,
    CLR_NATIVE_HEADER_AT = 64,
    SECTION_EXECUTABLE = 0x20000000,
    READY_TO_RUN_FUNCTIONS = 102,
    READY_TO_RUN_COMPONENTS = 115,
    READY_TO_RUN_OWNER = 116,
    DEBUG_CODE_VIEW = 2,
    MAX_ROWS = 96, // of any table of sections or debug entries
};

typedef struct {
    uint32_t address, size;
} directory;

typedef struct {
    char signature[4];
    uint16_t machine, section_count;
    uint32_t stamp, unused[2];
    uint16_t optional_size, flags;
    uint16_t magic;
    uint8_t unused_too[54];
    uint32_t image_size;
} nt_header;

typedef struct {
    char name[8];
    uint32_t size, address, file_size, file_offset;
    uint32_t unused[3];
    uint32_t flags;
} section_header;

typedef struct {
    char signature[4];
    uint16_t major, minor;
    uint32_t flags, section_count;
} ready_to_run_header;

typedef struct {
    uint32_t flags, stamp, version, type, size, address, file_offset;
} debug_entry;

bool pe_open(pe_image *image, uintptr_t base, bool flat)
{
    uint32_t dos[16];
    nt_header nt;
    if (!memory_read(base, dos, sizeof dos) || memcmp(dos, "MZ", 2) != 0 ||
        !memory_read(base + dos[15], &nt, sizeof nt) || memcmp(nt.signature, "PE\0", 4) != 0 ||
        nt.section_count > MAX_ROWS)
        return false;
    uint32_t optional = dos[15] + (uint32_t)offsetof(nt_header, magic);
    *image = (pe_image){
        .base = base,
        .flat = flat,
        .size = nt.image_size,
        .stamp = nt.stamp,
        .directories = optional + (nt.magic == 0x20b ? 112 : 96),
        .sections = optional + nt.optional_size,
        .section_count = nt.section_count,
    };
    return true;
}

static bool read_section(const pe_image *image, size_t i, section_header *section)
{
    return i < image->section_count &&
           memory_read(image->base + image->sections + i * sizeof *section, section,
                       sizeof *section);
}

// `address` is relative to the image as it is when mapped.
static bool read_at(const pe_image *image, uint64_t address, void *to, size_t size)
{
    if (address == 0 || address + size > image->size)
        return false;
    if (!image->flat)
        return memory_read(image->base + address, to, size);
    section_header s;
    for (size_t i = 0; read_section(image, i, &s); i++)
        if (address >= s.address && address - s.address + size <= s.file_size)
            return memory_read(image->base + s.file_offset + (address - s.address), to, size);
    return false;
}

static bool read_text(const pe_image *image, uint64_t address, size_t size, char *to, size_t room)
{
    size = size < room ? size : room - 1;
    to[size] = '\0';
    if (read_at(image, address, to, size))
        return true;
    to[0] = '\0';
    return false;
}

static directory read_directory(const pe_image *image, size_t number)
{
    directory d;
    bool read = memory_read(image->base + image->directories + number * sizeof d, &d, sizeof d);
    return read ? d : (directory){0};
}

bool pe_has_metadata(const pe_image *image)
{
    directory clr = read_directory(image, DIRECTORY_CLR);
    directory metadata;
    char signature[4], last;
    return read_at(image, (uint64_t)clr.address + CLR_METADATA_AT, &metadata, sizeof metadata) &&
           read_at(image, metadata.address, signature, sizeof signature) &&
           memcmp(signature, "BSJB", 4) == 0 &&
           read_at(image, (uint64_t)metadata.address + metadata.size - 1, &last, sizeof last);
}

// An assembly points to the header from its CLR header. A composite image has none of those, and
// exports the header as its only symbol.
static uint32_t find_ready_to_run_header(const pe_image *image)
{
    uint32_t address = 0;
    directory clr = read_directory(image, DIRECTORY_CLR);
    if (clr.size != 0 &&
        read_at(image, (uint64_t)clr.address + CLR_NATIVE_HEADER_AT, &address, sizeof address) &&
        address != 0)
        return address;
    uint32_t exports[10];
    if (read_at(image, read_directory(image, DIRECTORY_EXPORTS).address, exports, sizeof exports) &&
        read_at(image, exports[7], &address, sizeof address))
        return address;
    return 0;
}

static void find_executable_part(const pe_image *image, pe_ready_to_run *code)
{
    section_header s;
    for (size_t i = 0; read_section(image, i, &s); i++) {
        if (!(s.flags & SECTION_EXECUTABLE) || (uint64_t)s.address + s.size > image->size)
            continue;
        uintptr_t start = image->base + s.address;
        if (code->end == 0 || start < code->start)
            code->start = start;
        if (start + s.size > code->end)
            code->end = start + s.size;
    }
}

static void take_functions(const pe_image *image, directory rows, pe_ready_to_run *code)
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

bool pe_read_ready_to_run(const pe_image *image, pe_ready_to_run *code)
{
    *code = (pe_ready_to_run){0};
    uint64_t at = find_ready_to_run_header(image);
    ready_to_run_header header;
    if (!read_at(image, at, &header, sizeof header) || memcmp(header.signature, "RTR", 4) != 0)
        return false;

    struct {
        uint32_t type;
        directory place;
    } sections[MAX_ROWS];
    if (header.section_count > MAX_ROWS ||
        !read_at(image, at + sizeof header, sections, header.section_count * sizeof *sections))
        return false;
    for (size_t i = 0; i < header.section_count; i++) {
        directory place = sections[i].place;
        if (sections[i].type == READY_TO_RUN_FUNCTIONS && !image->flat)
            take_functions(image, place, code);
        else if (sections[i].type == READY_TO_RUN_COMPONENTS)
            code->is_composite = true;
        else if (sections[i].type == READY_TO_RUN_OWNER)
            read_text(image, place.address, place.size, code->owner, sizeof code->owner);
    }
    if (!image->flat)
        find_executable_part(image, code);
    return true;
}

static bool read_code_view(const pe_image *image, const debug_entry *entry, pe_pdb *pdb)
{
    struct {
        char signature[4];
        uint8_t guid[16];
        uint32_t age;
    } head;
    if (entry->size <= sizeof head || !read_at(image, entry->address, &head, sizeof head) ||
        memcmp(head.signature, "RSDS", 4) != 0)
        return false;
    memcpy(pdb->id, head.guid, sizeof head.guid);
    memcpy(pdb->id + sizeof head.guid, &entry->stamp, sizeof entry->stamp);
    return read_text(image, entry->address + sizeof head, entry->size - sizeof head, pdb->path,
                     sizeof pdb->path);
}

bool pe_read_pdb(const pe_image *image, pe_pdb *pdb)
{
    // The last one: a ReadyToRun image lists a PDB for its native code before that of its source.
    directory debug = read_directory(image, DIRECTORY_DEBUG);
    debug_entry entry;
    size_t count = debug.size / sizeof entry;
    for (size_t i = count <= MAX_ROWS ? count : 0; i-- > 0;)
        if (read_at(image, debug.address + i * sizeof entry, &entry, sizeof entry) &&
            entry.type == DEBUG_CODE_VIEW && read_code_view(image, &entry, pdb))
            return true;
    return false;
}
