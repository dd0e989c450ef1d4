// Finds the dynamic symbols through the dynamic section, and their number through a hash table.
#include "agent/nativemem/elf_functions.h"

#include "agent/unwind/memory.h"
#include "util/byte_reader.h"

#include <string.h>

typedef struct dl_phdr_info library_info;

typedef struct {
    cursor symbols, strings, hash, gnu_hash;
} tables;

static const ElfW(Phdr) * segment_at(const library_info *library, uintptr_t address, unsigned flags)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & flags) == flags &&
            address - library->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return segment;
    }
    return NULL;
}

bool elf_library_holds(const library_info *library, uintptr_t address)
{
    return segment_at(library, address, 0) != NULL;
}

// From `address` to the end of its segment; empty if it is in none.
static cursor rest_of_segment(const library_info *library, uintptr_t address)
{
    const ElfW(Phdr) *segment = segment_at(library, address, PF_R);
    uintptr_t end = segment ? library->dlpi_addr + segment->p_vaddr + segment->p_memsz : address;
    return cursor_over(memory_at(address), end - address);
}

// glibc adds the library's address to these entries, and musl does not.
static cursor table_at(const library_info *library, uintptr_t entry)
{
    return rest_of_segment(library,
                           elf_library_holds(library, entry) ? entry : entry + library->dlpi_addr);
}

static tables find_tables(const library_info *library)
{
    cursor dynamic = {0};
    for (size_t i = 0; i < library->dlpi_phnum; i++)
        if (library->dlpi_phdr[i].p_type == PT_DYNAMIC)
            dynamic = rest_of_segment(library, library->dlpi_addr + library->dlpi_phdr[i].p_vaddr);
    tables found = {0};
    for (uint64_t tag; (tag = cursor_u64(&dynamic)) != DT_NULL;) {
        cursor table = table_at(library, cursor_u64(&dynamic));
        if (tag == DT_SYMTAB)
            found.symbols = table;
        else if (tag == DT_STRTAB)
            found.strings = table;
        else if (tag == DT_HASH)
            found.hash = table;
        else if (tag == DT_GNU_HASH)
            found.gnu_hash = table;
    }
    return found;
}

// The last symbol ends the chain of the last bucket that has any.
static uint64_t count_by_gnu_hash(cursor hash)
{
    uint64_t buckets = cursor_u32(&hash), first = cursor_u32(&hash), words = cursor_u32(&hash);
    cursor_skip(&hash, sizeof(uint32_t) + words * sizeof(ElfW(Addr)));
    uint64_t last = 0;
    for (uint64_t i = 0; i < buckets && !hash.failed; i++) {
        uint64_t start = cursor_u32(&hash);
        last = start > last ? start : last;
    }
    if (last < first || !cursor_skip(&hash, (last - first) * sizeof(uint32_t)))
        return 0;
    while (!(cursor_u32(&hash) & 1) && !hash.failed)
        last++;
    return hash.failed ? 0 : last + 1;
}

static uint64_t count_symbols(tables t)
{
    cursor_u32(&t.hash); // the number of buckets
    uint64_t count = cursor_u32(&t.hash);
    return count ? count : count_by_gnu_hash(t.gnu_hash);
}

static bool read_function(const library_info *library, cursor strings, const ElfW(Sym) * symbol,
                          elf_function *function)
{
    unsigned type = ELF64_ST_TYPE(symbol->st_info);
    if ((type != STT_FUNC && type != STT_GNU_IFUNC) || symbol->st_shndx == SHN_UNDEF ||
        symbol->st_name >= strings.end ||
        !memchr(strings.data + symbol->st_name, '\0', strings.end - symbol->st_name))
        return false;
    *function = (elf_function){.name = (const char *)strings.data + symbol->st_name};
    uintptr_t start = library->dlpi_addr + symbol->st_value;
    const ElfW(Phdr) *text = segment_at(library, start, PF_R | PF_X);
    if (type == STT_GNU_IFUNC || !text)
        return true;
    function->text_start = library->dlpi_addr + text->p_vaddr;
    function->text_end = function->text_start + text->p_memsz;
    function->start = start;
    function->end =
        symbol->st_size < function->text_end - start ? start + symbol->st_size : function->text_end;
    return true;
}

void elf_functions_visit(const library_info *library,
                         void (*visit)(const elf_function *function, void *context), void *context)
{
    tables t = find_tables(library);
    uint64_t count = count_symbols(t);
    for (uint64_t i = 0; i < count && i < t.symbols.end / sizeof(ElfW(Sym)); i++) {
        ElfW(Sym) symbol;
        memcpy(&symbol, t.symbols.data + i * sizeof symbol, sizeof symbol);
        elf_function function;
        if (read_function(library, t.strings, &symbol, &function))
            visit(&function, context);
    }
}
