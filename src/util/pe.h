// Reads a PE image: its headers, sections and debug directory. The image is not trusted. It is a
// file in memory, or is loaded in this process, where it may be unmapped at any time.
#ifndef CAMEO_UTIL_PE_H
#define CAMEO_UTIL_PE_H

#include "util/bytes.h"

enum {
    PE_SIGNATURE_OFFSET_AT = 60, // in the DOS header
    PE_DIRECTORY_EXPORTS = 0,
    PE_DIRECTORY_DEBUG = 6,
    PE_DIRECTORY_CLR = 14,
    PE_DEBUG_CODE_VIEW = 2,
    PE_DEBUG_EMBEDDED_PDB = 17,
    PE_MAX_ROWS = 96, // of any table of sections or debug entries
    PE_PDB_ID_SIZE = 20,
};

/// An offset past the end of any image.
#define PE_NO_OFFSET (UINT64_C(1) << 62)

/// Copies memory of this process. False if any of it cannot be read.
typedef bool pe_memory_reader(uintptr_t address, void *to, size_t size);

typedef struct {
    uintptr_t base;
    pe_memory_reader *read; // NULL for a file
    byte_range file;
    bool flat; // laid out as in its file, not by its sections
    uint16_t machine, flags, section_count;
    uint32_t size, stamp;
    uint64_t directories, sections; // offsets
} pe_image;

/// Every `address` here is relative to the image as it is when mapped: an RVA.
typedef struct {
    uint32_t address, size;
} pe_range;

typedef struct {
    char name[8];
    uint32_t size, address, file_size, file_offset;
    uint32_t unused[3];
    uint32_t flags;
} pe_section;

typedef struct {
    uint32_t flags, stamp;
    uint16_t major, minor;
    uint32_t type, size, address, file_offset;
} pe_debug_entry;

typedef struct {
    uint32_t unused[6], name_count, functions, names, ordinals;
} pe_exports;

typedef struct {
    uint8_t id[PE_PDB_ID_SIZE]; // a GUID and a stamp
    pe_range path;              // where the compiler wrote it; may lack its final zero
    bool is_portable;
} pe_pdb;

// These are false if there is no valid PE image. The calls below then find nothing in it.
bool pe_open(pe_image *image, uintptr_t base, bool flat, pe_memory_reader *read);
bool pe_open_file(pe_image *image, byte_range file);

/// Where `size` bytes at `address` lie, from the image's start, or PE_NO_OFFSET.
uint64_t pe_offset(const pe_image *image, uint64_t address, size_t size);

bool pe_read(const pe_image *image, uint64_t address, void *to, size_t size);

/// Writes as much of the text as fits in `capacity`, or "" if it cannot be read.
bool pe_read_text(const pe_image *image, pe_range text, char *to, size_t capacity);

/// The bytes of `range` in a file, or none.
byte_range pe_file_bytes(const pe_image *image, pe_range range);

bool pe_read_section(const pe_image *image, size_t index, pe_section *section);

// These are empty if the image has none.
pe_range pe_directory(const pe_image *image, size_t number);
pe_range pe_metadata(const pe_image *image);

/// Finds the last debug entry of `type` whose data starts with the four bytes of `signature`.
bool pe_find_debug_entry(const pe_image *image, uint32_t type, const char *signature,
                         pe_debug_entry *entry);

/// False if the image names no PDB.
bool pe_read_pdb(const pe_image *image, pe_pdb *pdb);

#endif
