// Parses PE headers, and turns addresses into offsets. Every read goes through one checked copy.
#include "util/pe.h"

#include <stddef.h>

enum {
    PE32_PLUS = 0x20b,
    CLR_METADATA_AT = 8,
    PORTABLE_PDB_VERSION = 0x504d,
};

typedef struct {
    char signature[4];
    uint16_t machine, section_count;
    uint32_t stamp, unused[2];
    uint16_t optional_size, flags;
    uint16_t magic; // the optional header starts here
    uint8_t unused_optional[54];
    uint32_t image_size;
} nt_header;

static bool copy(const pe_image *image, uint64_t offset, void *to, size_t size)
{
    if (image->read)
        return offset < PE_NO_OFFSET && image->read(image->base + offset, to, size);
    byte_range bytes = bytes_slice(image->file, offset, size);
    if (bytes.size)
        memcpy(to, bytes.data, size);
    return bytes.size == size;
}

static bool read_headers(pe_image *image)
{
    uint8_t dos[PE_SIGNATURE_OFFSET_AT + sizeof(uint32_t)];
    nt_header nt;
    image->directories = PE_NO_OFFSET;
    if (!copy(image, 0, dos, sizeof dos) || memcmp(dos, "MZ", 2) != 0)
        return false;
    uint64_t start = bytes_load32(dos + PE_SIGNATURE_OFFSET_AT);
    if (!copy(image, start, &nt, sizeof nt) || memcmp(nt.signature, "PE\0", 4) != 0 ||
        nt.section_count > PE_MAX_ROWS)
        return false;
    uint64_t optional = start + offsetof(nt_header, magic);
    image->machine = nt.machine;
    image->flags = nt.flags;
    image->section_count = nt.section_count;
    image->size = nt.image_size;
    image->stamp = nt.stamp;
    image->directories = optional + (nt.magic == PE32_PLUS ? 112 : 96);
    image->sections = optional + nt.optional_size;
    return true;
}

bool pe_open(pe_image *image, uintptr_t base, bool flat, pe_memory_reader *read)
{
    *image = (pe_image){.base = base, .read = read, .flat = flat};
    return read_headers(image);
}

bool pe_open_file(pe_image *image, byte_range file)
{
    *image = (pe_image){.file = file, .flat = true};
    return read_headers(image);
}

bool pe_read_section(const pe_image *image, size_t index, pe_section *section)
{
    return index < image->section_count &&
           copy(image, image->sections + index * sizeof *section, section, sizeof *section);
}

uint64_t pe_offset(const pe_image *image, uint64_t address, size_t size)
{
    if (address == 0 || address + size > image->size)
        return PE_NO_OFFSET;
    if (!image->flat)
        return address;
    pe_section s;
    for (size_t i = 0; pe_read_section(image, i, &s); i++)
        if (address >= s.address && address - s.address + size <= s.file_size)
            return s.file_offset + (address - s.address);
    return PE_NO_OFFSET;
}

bool pe_read(const pe_image *image, uint64_t address, void *to, size_t size)
{
    return copy(image, pe_offset(image, address, size), to, size);
}

bool pe_read_text(const pe_image *image, pe_range text, char *to, size_t capacity)
{
    size_t size = text.size < capacity ? text.size : capacity - 1;
    bool is_read = pe_read(image, text.address, to, size);
    to[is_read ? size : 0] = '\0';
    return is_read;
}

byte_range pe_file_bytes(const pe_image *image, pe_range range)
{
    return bytes_slice(image->file, pe_offset(image, range.address, range.size), range.size);
}

pe_range pe_directory(const pe_image *image, size_t number)
{
    pe_range found;
    return copy(image, image->directories + number * sizeof found, &found, sizeof found)
               ? found
               : (pe_range){0};
}

pe_range pe_metadata(const pe_image *image)
{
    uint64_t clr = pe_directory(image, PE_DIRECTORY_CLR).address;
    pe_range found;
    return clr && pe_read(image, clr + CLR_METADATA_AT, &found, sizeof found) ? found
                                                                              : (pe_range){0};
}

bool pe_find_debug_entry(const pe_image *image, uint32_t type, const char *signature,
                         pe_debug_entry *entry)
{
    pe_range debug = pe_directory(image, PE_DIRECTORY_DEBUG);
    size_t count = debug.size / sizeof *entry;
    char start[4];
    for (size_t i = count <= PE_MAX_ROWS ? count : 0; i-- > 0;)
        if (pe_read(image, debug.address + i * sizeof *entry, entry, sizeof *entry) &&
            entry->type == type && pe_read(image, entry->address, start, sizeof start) &&
            memcmp(start, signature, sizeof start) == 0)
            return true;
    return false;
}

// The last one: a ReadyToRun image lists a PDB for its native code before that of its source.
bool pe_read_pdb(const pe_image *image, pe_pdb *pdb)
{
    struct {
        char signature[4];
        uint8_t guid[16];
        uint32_t age;
    } head;
    pe_debug_entry entry;
    if (!pe_find_debug_entry(image, PE_DEBUG_CODE_VIEW, "RSDS", &entry) ||
        entry.size < sizeof head || !pe_read(image, entry.address, &head, sizeof head))
        return false;
    memcpy(pdb->id, head.guid, sizeof head.guid);
    memcpy(pdb->id + sizeof head.guid, &entry.stamp, sizeof entry.stamp);
    pdb->path =
        (pe_range){entry.address + (uint32_t)sizeof head, entry.size - (uint32_t)sizeof head};
    pdb->is_portable = entry.minor == PORTABLE_PDB_VERSION;
    return true;
}
