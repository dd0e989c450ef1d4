// Reads a library's symbol table, function starts and line table. Calls libdw and libiberty.
#include "report/symbols/native.h"

#include "report/symbols/symbol_cache.h"
#include "util/bytes.h"
#include "util/command/file.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>
#include <libiberty/demangle.h>
#include <limits.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_DEMANGLED = 8192,
    NS_PER_SECOND = 1000000000,
};

typedef struct {
    uint64_t start, size;
    const char *name;
    bool local;
} elf_function;

typedef struct {
    uint64_t start, end;
    Dwarf_Die die;
} unit_range;

struct native_library {
    Dwfl_Callbacks callbacks;
    char *debug_path;
    Dwfl *dwfl;
    Dwfl_Module *module;
    elf_function *named, *unnamed; // from the symbol table; from the unwind table
    size_t named_count, unnamed_count;
    unit_range *units;
    size_t unit_count;
    bool units_read, has_own_lines;
    uint64_t build_time;
    Dwarf_Addr dwarf_bias;
    char source[PATH_MAX];
};

// All three kinds of range begin with their start.
static int by_start(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

// Of the aliases at one address, the best-known name sorts last, which is the one a search finds.
static int by_start_then_preference(const void *left, const void *right)
{
    const elf_function *a = left;
    const elf_function *b = right;
    int order = by_start(a, b);
    if (!order)
        order = COMPARE(b->local, a->local);
    if (!order)
        order = COMPARE(strspn(b->name, "_"), strspn(a->name, "_"));
    if (!order)
        order = COMPARE(strcspn(b->name, "@"), strcspn(a->name, "@"));
    return order ? order : strcmp(b->name, a->name);
}

static void read_symbols(native_library *lib)
{
    int count = dwfl_module_getsymtab(lib->module);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start;
        const char *name =
            dwfl_module_getsym_info(lib->module, i, &symbol, &start, NULL, NULL, NULL);
        int type = name ? GELF_ST_TYPE(symbol.st_info) : STT_OBJECT;
        if (!symbol.st_size || (type != STT_FUNC && type != STT_GNU_IFUNC && type != STT_NOTYPE))
            continue;
        bool local = GELF_ST_BIND(symbol.st_info) == STB_LOCAL;
        APPEND(lib->named, lib->named_count, (elf_function){start, symbol.st_size, name, local});
    }
    memory_sort(lib->named, lib->named_count, sizeof *lib->named, by_start_then_preference);
}

// A stripped library still lists where each function starts, in .eh_frame_hdr.
static void read_function_starts(native_library *lib, Elf *elf, const GElf_Phdr *segment)
{
    static const uint8_t usual_header[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                           DW_EH_PE_datarel | DW_EH_PE_sdata4};
    Elf_Data *data =
        elf_getdata_rawchunk(elf, (int64_t)segment->p_offset, segment->p_filesz, ELF_T_WORD);
    if (!data || data->d_size < 12 || memcmp(data->d_buf, usual_header, sizeof usual_header) != 0)
        return;
    const int32_t *words = data->d_buf;
    for (size_t i = 0; i < (uint32_t)words[2] && 12 + 8 * (i + 1) <= data->d_size; i++) {
        uint64_t start = segment->p_vaddr + (uint64_t)(int64_t)words[3 + 2 * i];
        if (i)
            lib->unnamed[i - 1].size = start - lib->unnamed[i - 1].start;
        APPEND(lib->unnamed, lib->unnamed_count, (elf_function){start, UINT32_MAX, "", true});
    }
}

static bool has_section(Elf *elf, const char *wanted)
{
    size_t names;
    if (!elf || elf_getshdrstrndx(elf, &names) != 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (name && strcmp(name, wanted) == 0)
            return true;
    }
    return false;
}

static void read_functions(native_library *lib)
{
    read_symbols(lib);
    GElf_Addr bias;
    Elf *elf = dwfl_module_getelf(lib->module, &bias);
    lib->has_own_lines = has_section(elf, ".debug_line");
    GElf_Phdr segment;
    for (int i = 0; elf && !lib->unnamed && gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_GNU_EH_FRAME)
            read_function_starts(lib, elf, &segment);
}

static bool has_build_id(int fd, byte_range wanted)
{
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    const void *id = NULL;
    ssize_t size = elf ? dwelf_elf_gnu_build_id(elf, &id) : -1;
    bool same = size > 0 && bytes_equal((byte_range){id, (size_t)size}, wanted);
    elf_end(elf);
    return same;
}

/// In nanoseconds since 1970; 0 if there is no such file.
static uint64_t last_written(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec * NS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec;
}

static bool try_file(native_library *lib, const char *path, byte_range build_id, bool *stale)
{
    int fd = file_open_regular(path);
    if (fd < 0)
        return false;
    if (!build_id.size || has_build_id(fd, build_id))
        lib->module = dwfl_report_elf(lib->dwfl, str_base_name(path), path, fd, 0, true);
    else
        *stale = true;
    if (!lib->module)
        close(fd);
    lib->build_time = last_written(path) / NS_PER_SECOND;
    return lib->module;
}

// Asks libdw for the file by its build id alone, through a module that is then thrown away.
static bool try_build_id(native_library *lib, byte_range build_id, bool *stale)
{
    Dwfl *dwfl = dwfl_begin(&lib->callbacks);
    Dwfl_Module *module = dwfl ? dwfl_report_module(dwfl, "", 0, 1) : NULL;
    const char *path = NULL;
    const char *debug_path = NULL;
    if (module && build_id.size &&
        dwfl_module_report_build_id(module, build_id.data, build_id.size, 0) == 0) {
        GElf_Addr bias;
        dwfl_module_getelf(module, &bias);
        dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, &path, &debug_path);
    }
    bool found = path && try_file(lib, path, build_id, stale);
    dwfl_end(dwfl);
    return found;
}

// A cached file has its real name, and the loader's path may be of a link.
static bool try_cached(native_library *lib, byte_range build_id)
{
    size_t position = 0;
    for (const char *path; (path = symbol_cache_next_library(NULL, &position));)
        if (try_file(lib, path, build_id, &(bool){false}))
            return true;
    return false;
}

static bool try_without_build_id(native_library *lib, const char *path, uint64_t recorded,
                                 bool *stale)
{
    size_t position = 0;
    const char *cached = symbol_cache_next_library(path, &position);
    *stale =
        cached ? symbol_cache_next_library(path, &position) != NULL : last_written(path) > recorded;
    return !*stale && try_file(lib, cached ? cached : path, (byte_range){0}, stale);
}

static bool find_file(native_library *lib, const recording_library *library, const char *folder,
                      uint64_t recorded, bool *stale)
{
    static const char *const endings[] = {"", ".dbg", ".debug"};
    for (size_t i = 0; folder && i < sizeof endings / sizeof *endings; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s%s", folder, str_base_name(library->path), endings[i]);
        if (try_file(lib, path, library->build_id, stale))
            return true;
    }
    if (!library->build_id.size)
        return try_without_build_id(lib, library->path, recorded, stale);
    return try_file(lib, library->path, library->build_id, stale) ||
           try_cached(lib, library->build_id) || try_build_id(lib, library->build_id, stale);
}

// libdw takes its servers from this variable, and has no other switch.
static int find_debuginfo_offline(Dwfl_Module *module, void **data, const char *name,
                                  Dwarf_Addr base, const char *file, const char *link,
                                  GElf_Word checksum, char **found)
{
    const char *servers = getenv("DEBUGINFOD_URLS");
    char *saved = servers ? str_copy(servers) : NULL;
    unsetenv("DEBUGINFOD_URLS");
    int fd = dwfl_standard_find_debuginfo(module, data, name, base, file, link, checksum, found);
    if (saved)
        setenv("DEBUGINFOD_URLS", saved, 1);
    free(saved);
    return fd;
}

static int find_no_elf(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                       char **file, Elf **elf)
{
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)elf;
    return -1;
}

native_library *native_open(const recording_library *library, const profile_options *options,
                            uint64_t recorded, bool *stale)
{
    native_library *lib = memory_new(1, sizeof *lib);
    char *folder = options->symbols ? realpath(options->symbols, NULL) : NULL;
    lib->debug_path =
        str_format(":.debug:/usr/lib/debug%s%s", folder ? ":" : "", folder ? folder : "");
    lib->callbacks = (Dwfl_Callbacks){
        .find_elf = options->offline ? find_no_elf : dwfl_build_id_find_elf,
        .find_debuginfo = options->offline ? find_debuginfo_offline : dwfl_standard_find_debuginfo,
        .section_address = dwfl_offline_section_address,
        .debuginfo_path = &lib->debug_path,
    };
    lib->dwfl = memory_check(dwfl_begin(&lib->callbacks));
    *stale = false;
    bool found = find_file(lib, library, folder, recorded, stale);
    free(folder);
    if (!found) {
        native_close(lib);
        return NULL;
    }
    dwfl_report_end(lib->dwfl, NULL, NULL);
    read_functions(lib);
    return lib;
}

void native_close(native_library *library)
{
    if (!library)
        return;
    dwfl_end(library->dwfl);
    free(library->debug_path);
    free(library->named);
    free(library->unnamed);
    free(library->units);
    free(library);
}

static const elf_function *find_function(const elf_function *functions, size_t count,
                                         uint64_t address)
{
    const elf_function *f = memory_floor(&address, functions, count, sizeof *f, by_start);
    return f && address - f->start < f->size ? f : NULL;
}

recording_symbol native_symbol(const native_library *library, uint64_t address)
{
    const elf_function *f = find_function(library->named, library->named_count, address);
    if (!f)
        f = find_function(library->unnamed, library->unnamed_count, address);
    return f ? (recording_symbol){.start = f->start, .size = f->size, .name = f->name}
             : (recording_symbol){.name = ""};
}

// libdw's own search needs .debug_aranges, which clang does not write.
static void read_units(native_library *lib)
{
    lib->units_read = true;
    for (Dwarf_Die *die = NULL; (die = dwfl_module_nextcu(lib->module, die, &lib->dwarf_bias));) {
        Dwarf_Addr base;
        unit_range range = {.die = *die};
        for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &range.start, &range.end)) > 0;)
            APPEND(lib->units, lib->unit_count, range);
    }
    memory_sort(lib->units, lib->unit_count, sizeof *lib->units, by_start);
}

uint32_t native_line(native_library *library, uint64_t address, const char **file)
{
    if (!library->units_read)
        read_units(library);
    address -= library->dwarf_bias;
    const unit_range *range =
        memory_floor(&address, library->units, library->unit_count, sizeof *range, by_start);
    if (!range || address >= range->end)
        return 0;
    Dwarf_Die die = range->die;
    Dwarf_Line *line = dwarf_getsrc_die(&die, address);
    int number = 0;
    *file = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    if (!*file || dwarf_lineno(line, &number) != 0 || number <= 0)
        return 0;
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(&die, DW_AT_comp_dir, &attribute));
    if (**file != '/' && folder) {
        snprintf(library->source, sizeof library->source, "%s/%s", folder, *file);
        *file = library->source;
    }
    return (uint32_t)number;
}

bool native_has_own_lines(const native_library *library)
{
    return library->has_own_lines;
}

uint64_t native_build_time(const native_library *library)
{
    return library->build_time;
}

typedef struct {
    char text[MAX_DEMANGLED];
    size_t length;
    jmp_buf too_long;
} demangled;

// A short symbol can expand without bound. This form of the demangler holds nothing but stack, so
// it is safe to leave by a jump.
static void add_demangled(const char *text, size_t length, void *context)
{
    demangled *out = context;
    if (length >= sizeof out->text - out->length)
        longjmp(out->too_long, 1);
    memcpy(out->text + out->length, text, length);
    out->length += length;
}

static bool demangle(const char *symbol, demangled *out)
{
    if (setjmp(out->too_long))
        return false;
    return cplus_demangle_v3_callback(symbol, DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP,
                                      add_demangled, out);
}

char *native_display_name(const char *symbol)
{
    char *bare = str_prefix(symbol, strcspn(symbol, "@"));
    demangled out = {0};
    if (!demangle(bare, &out))
        return bare;
    free(bare);
    return str_copy(out.text);
}
