// Reads the loader's list of ELF libraries into the index. Calls the loader and libc.
//
// A library can be closed at any moment, so walks read a copy of its unwind tables, taken while the
// loader's lock holds it in place. Only those that are never closed are read where they lie.
#include "agent/code/libraries.h"

#include "agent/unwind/code_index.h"
#include "util/hash_table.h"

#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum {
    SWAPS_UNTIL_TRUSTED = 10,
    MAX_LIBRARIES = 4096,
    MAX_TABLE_BYTES = 16 << 20, // of one library; past it, its frames are guessed
};

typedef struct dl_phdr_info library_info;
typedef ElfW(Phdr) segment_header;

static uint64_t handles[MAX_LIBRARIES];
static size_t handle_count;
static unsigned long long loads_seen, closes_seen; // by the loader's counts
static bool has_seen_a_close, has_ambiguity;

// What has happened since the last refresh.
typedef struct {
    bool has_begun;
    unsigned long long loads, closes;
} changes;

static eh_section segment_bytes(const library_info *info, const segment_header *segment)
{
    uintptr_t address = info->dlpi_addr + segment->p_vaddr;
    return (eh_section){memory_at(address), segment->p_memsz, address};
}

// The readable segment that holds `address`, or an empty one.
static eh_section segment_at(const library_info *info, uintptr_t address)
{
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const segment_header *segment = &info->dlpi_phdr[i];
        eh_section bytes = segment_bytes(info, segment);
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_R) &&
            address - bytes.address < bytes.size)
            return bytes;
    }
    return (eh_section){0};
}

static void read_build_id(const library_info *info, eh_section notes, code_library *library)
{
    eh_section segment = segment_at(info, notes.address);
    if (segment.address + segment.size < notes.address + notes.size)
        return;
    cursor c = {notes.data, 0, notes.size, false};
    while (cursor_has_more(&c)) {
        uint64_t name_size = cursor_u32(&c);
        uint64_t size = cursor_u32(&c);
        uint32_t type = cursor_u32(&c);
        size_t name = c.at;
        cursor_skip(&c, (name_size + 3) / 4 * 4);
        size_t id = c.at;
        if (cursor_skip(&c, (size + 3) / 4 * 4) && type == NT_GNU_BUILD_ID && name_size == 4 &&
            memcmp(c.data + name, "GNU", 4) == 0 && size <= sizeof library->build_id) {
            memcpy(library->build_id, c.data + id, size);
            library->build_id_size = size;
        }
    }
}

// Sets `start` and `end` around its executable segments.
static code_library read_headers(const library_info *info, uintptr_t *start, uintptr_t *end)
{
    code_library library = {.bias = info->dlpi_addr, .present = true};
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const segment_header *segment = &info->dlpi_phdr[i];
        eh_section bytes = segment_bytes(info, segment);
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X)) {
            *start = *end == 0 ? bytes.address : *start;
            *end = bytes.address + bytes.size;
        } else if (segment->p_type == PT_NOTE) {
            read_build_id(info, bytes, &library);
        } else if (segment->p_type == PT_GNU_EH_FRAME) {
            eh_frame_open(&library.frames, segment_at(info, bytes.address), bytes.address);
        }
    }
    library.identity = hash_bytes(library.bias, info->dlpi_name, strlen(info->dlpi_name));
    library.identity = hash_bytes(library.identity, library.build_id, library.build_id_size);
    return library;
}

static bool holds(const library_info *info, uintptr_t address)
{
    return segment_at(info, address).size != 0;
}

static bool is_never_closed(const library_info *info)
{
    const char *slash = strrchr(info->dlpi_name, '/');
    const char *name = slash ? slash + 1 : info->dlpi_name;
    return holds(info, getauxval(AT_PHDR)) || holds(info, (uintptr_t)&getauxval) ||
           holds(info, (uintptr_t)&loads_seen) || strcmp(name, "libcoreclr.so") == 0 ||
           strcmp(name, "libclrjit.so") == 0;
}

static const char *find_executable(char buffer[PATH_MAX])
{
    static const char deleted[] = " (deleted)";
    ssize_t length = readlink("/proc/self/exe", buffer, PATH_MAX - 1);
    if (length <= 0)
        return "[program]";
    buffer[length] = '\0';
    char *end = (size_t)length >= strlen(deleted) ? buffer + length - strlen(deleted) : buffer;
    if (strcmp(end, deleted) == 0)
        *end = '\0';
    return buffer;
}

// Returns `buffer`, or a string that the loader owns.
static const char *find_path(const library_info *info, char buffer[PATH_MAX])
{
    if (holds(info, getauxval(AT_SYSINFO_EHDR)))
        return "[vdso]";
    if (info->dlpi_name[0] == '/')
        return info->dlpi_name;
    if (holds(info, getauxval(AT_PHDR)))
        return find_executable(buffer);
    return realpath(info->dlpi_name, buffer) ? buffer : info->dlpi_name;
}

static const void *append(uint8_t **end, const void *data, size_t size)
{
    uint8_t *start = *end;
    if (size > 0)
        memcpy(start, data, size);
    *end += size;
    return start;
}

static void add_library(const library_info *info, code_library library, uintptr_t start,
                        uintptr_t end)
{
    eh_frame *table = &library.frames;
    size_t copied = 0;
    if (!is_never_closed(info)) {
        eh_frame_trim(table);
        if (table->frames.size + table->index_size > MAX_TABLE_BYTES)
            *table = (eh_frame){0};
        copied = table->frames.size + table->index_size;
    }
    char buffer[PATH_MAX];
    const char *path = find_path(info, buffer);
    size_t path_size = strlen(path) + 1;
    code_entry *entry =
        code_entry_new(CODE_LIBRARY, start, end - start, sizeof library + path_size + copied);
    if (!entry)
        return;

    uint8_t *data = entry->data + sizeof library;
    entry->name = append(&data, path, path_size);
    if (copied > 0) {
        table->frames.data = append(&data, table->frames.data, table->frames.size);
        table->index = append(&data, table->index, table->index_size);
    }
    entry->library = memcpy(entry->data, &library, sizeof library);
    uint64_t handle = code_index_add(entry);
    if (handle != 0)
        handles[handle_count++] = handle;
}

static bool count_changes(const library_info *info, changes *since)
{
    bool is_first = loads_seen == 0;
    *since = (changes){true, info->dlpi_adds + 1 - loads_seen,
                       is_first ? 0 : info->dlpi_subs - closes_seen};
    loads_seen = info->dlpi_adds + 1; // musl's count starts at 0
    closes_seen = info->dlpi_subs;
    has_seen_a_close |= since->closes > 0;
    has_ambiguity |= since->closes > 0 && since->loads > 0;
    return since->loads > 0 || since->closes > 0;
}

// The loader reports only how many libraries were loaded and closed between two refreshes. If both
// happened, one may have run at another's address: that of a library that was closed, or loaded, or
// seems to have stayed but may have been closed and opened again.
static int visit_library(library_info *info, size_t size, void *context)
{
    (void)size;
    changes *since = context;
    if (!since->has_begun && !count_changes(info, since))
        return 1;

    uintptr_t start = 0;
    uintptr_t end = 0;
    code_library library = read_headers(info, &start, &end);
    code_entry *known = code_index_find(start);
    bool has_swaps = since->loads > 0 && since->closes > 0;
    if (known && known->kind == CODE_LIBRARY && known->library->identity == library.identity) {
        known->library->present = true;
        if (has_swaps && since->loads > 1 && known->library->swaps_until_trusted > 0) {
            known->library->is_ambiguous = true;
            known->library->swaps_until_trusted--;
        }
    } else if (handle_count < MAX_LIBRARIES) {
        library.swaps_until_trusted = has_seen_a_close ? SWAPS_UNTIL_TRUSTED : 0;
        library.is_ambiguous = has_swaps;
        add_library(info, library, start, end);
    }
    return 0;
}

// One whose place another has taken is retired already.
static void retire_absent(changes since)
{
    for (size_t i = 0; i < handle_count;) {
        code_entry *entry = code_index_get(handles[i]);
        bool live = entry && !entry->retired;
        if (live && entry->library->present) {
            entry->library->present = false; // until the next visit
            i++;
            continue;
        }
        if (entry)
            entry->library->is_ambiguous |= since.loads > 0;
        if (live)
            code_index_remove(entry->start, 0);
        handles[i] = handles[--handle_count];
    }
}

void libraries_refresh(void)
{
    changes since = {0};
    dl_iterate_phdr(visit_library, &since);
    if (since.loads > 0 || since.closes > 0)
        retire_absent(since);
}

void libraries_clear_ambiguity(void)
{
    for (size_t i = 0; has_ambiguity && i < handle_count; i++) {
        code_entry *entry = code_index_get(handles[i]);
        if (entry)
            entry->library->is_ambiguous = false;
    }
    has_ambiguity = false;
}

void libraries_reset(void)
{
    handle_count = 0;
    loads_seen = closes_seen = 0;
    has_seen_a_close = has_ambiguity = false;
}
