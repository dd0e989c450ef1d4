// Reads the few facts that we need from ELF and PE headers. Every platform's command must know
// every platform's libraries, to explain a wrong one, so this calls libc only.
#include "cli/base/binary.h"

#include "util/byte_reader.h"
#include "util/pe.h"

#include <string.h>

typedef struct {
    byte_range bytes;
    bool is_wide; // 64-bit ELF
    cli_binary found;
} image;

/// A little-endian number; 0 if it lies outside the file, which is then damaged.
static uint64_t number_at(image *file, uint64_t offset, size_t width)
{
    cursor c = {file->bytes.data, offset, file->bytes.size, false};
    uint64_t value = cursor_unsigned(&c, width);
    file->found.is_damaged |= c.failed;
    return value;
}

static bool is_name_at(const image *file, uint64_t offset, const char *name)
{
    return bytes_match(file->bytes, offset, name, strlen(name) + 1);
}

static void note_export(image *file, uint64_t name)
{
    file->found.has_class_factory |= is_name_at(file, name, "DllGetClassObject");
    file->found.is_native_aot |= is_name_at(file, name, "DotNetRuntimeDebugHeader");
    file->found.holds_runtime |= is_name_at(file, name, "DotNetRuntimeInfo");
}

typedef struct {
    uint64_t name, type, offset, size, link;
} elf_section;

/// An address-sized field, whose offset differs between the 32-bit and the 64-bit format.
static uint64_t elf_word(image *file, uint64_t base, uint64_t narrow, uint64_t wide)
{
    return file->is_wide ? number_at(file, base + wide, 8) : number_at(file, base + narrow, 4);
}

static elf_section elf_section_at(image *file, uint64_t index)
{
    uint64_t header = elf_word(file, 0, 32, 40) + index * (file->is_wide ? 64 : 40);
    return (elf_section){.name = number_at(file, header, 4),
                         .type = number_at(file, header + 4, 4),
                         .offset = elf_word(file, header, 16, 24),
                         .size = elf_word(file, header, 20, 32),
                         .link = number_at(file, header + (file->is_wide ? 40 : 24), 4)};
}

static void read_elf_symbols(image *file, elf_section table)
{
    uint64_t names = elf_section_at(file, table.link).offset;
    uint64_t step = file->is_wide ? 24 : 16;
    for (uint64_t at = 0; at < table.size && !file->found.is_damaged; at += step) {
        bool is_defined = number_at(file, table.offset + at + (file->is_wide ? 6 : 14), 2) != 0;
        if (is_defined)
            note_export(file, names + number_at(file, table.offset + at, 4));
    }
}

static void read_elf_dynamic(image *file, elf_section table)
{
    enum {
        NEEDED = 1,
        FLAGS_1 = 0x6ffffffb,
        FLAG_NO_DELETE = 8,
        FLAG_PIE = 0x08000000
    };
    uint64_t names = elf_section_at(file, table.link).offset;
    uint64_t step = file->is_wide ? 16 : 8;
    for (uint64_t at = 0; at < table.size && !file->found.is_damaged; at += step) {
        uint64_t tag = elf_word(file, table.offset + at, 0, 0);
        uint64_t value = elf_word(file, table.offset + at, 4, 8);
        if (tag == FLAGS_1 && (value & FLAG_PIE))
            file->found.is_library = false;
        if (tag == FLAGS_1 && (value & FLAG_NO_DELETE))
            file->found.stays_loaded = true;
        if (tag == NEEDED && is_name_at(file, names + value, "libc.so.6"))
            file->found.libc = CLI_LIBC_GLIBC;
        if (tag == NEEDED && (is_name_at(file, names + value, "libc.so") ||
                              bytes_match(file->bytes, names + value, "libc.musl-", 10)))
            file->found.libc = CLI_LIBC_MUSL;
    }
}

static cli_cpu cpu_among(uint64_t machine, const uint16_t codes[4])
{
    static const cli_cpu cpus[] = {CLI_CPU_X64, CLI_CPU_X86, CLI_CPU_ARM64, CLI_CPU_ARM32};
    for (size_t i = 0; i < 4; i++)
        if (machine == codes[i])
            return cpus[i];
    return CLI_CPU_OTHER;
}

static void read_elf(image *file)
{
    enum {
        SHARED_OBJECT = 3,
        DYNAMIC = 6,
        DYNAMIC_SYMBOLS = 11
    };
    file->is_wide = number_at(file, 4, 1) == 2;
    file->found.os = CLI_OS_LINUX;
    file->found.is_library = number_at(file, 16, 2) == SHARED_OBJECT;
    file->found.cpu = cpu_among(number_at(file, 18, 2), (const uint16_t[]){62, 3, 183, 40});

    uint64_t count = number_at(file, file->is_wide ? 60 : 48, 2);
    if (count == 0) {
        // Stripped of its section table, it still loads: leave the decision to the runtime.
        file->found.has_class_factory = true;
        return;
    }
    uint64_t names = elf_section_at(file, number_at(file, file->is_wide ? 62 : 50, 2)).offset;
    elf_section symbols = {0}, dynamic = {0};
    for (uint64_t i = 0; i < count && !file->found.is_damaged; i++) {
        elf_section section = elf_section_at(file, i);
        file->found.is_native_aot |= is_name_at(file, names + section.name, "__managedcode");
        if (section.type == DYNAMIC_SYMBOLS)
            symbols = section;
        if (section.type == DYNAMIC)
            dynamic = section;
    }
    read_elf_symbols(file, symbols);
    read_elf_dynamic(file, dynamic);
}

static void read_pe(image *file, const pe_image *pe)
{
    enum {
        IS_DLL = 0x2000
    };
    file->found.os = CLI_OS_WINDOWS;
    file->found.cpu = cpu_among(pe->machine, (const uint16_t[]){0x8664, 0x14c, 0xaa64, 0x1c4});
    file->found.is_library = pe->flags & IS_DLL;
    file->found.is_managed = pe_directory(pe, PE_DIRECTORY_CLR).address != 0;

    uint32_t table = pe_directory(pe, PE_DIRECTORY_EXPORTS).address;
    pe_exports exports = {0};
    file->found.is_damaged =
        pe->sections > file->bytes.size || (table && !pe_read(pe, table, &exports, sizeof exports));
    uint64_t names = pe_offset(pe, exports.names, 4);
    for (uint64_t i = 0; i < exports.name_count && !file->found.is_damaged; i++)
        note_export(file, pe_offset(pe, number_at(file, names + 4 * i, 4), 1));
}

cli_binary cli_binary_describe(byte_range contents)
{
    image file = {.bytes = contents};
    pe_image pe;
    if (bytes_match(contents, 0, "\177ELF", 4))
        read_elf(&file);
    else if (pe_open_file(&pe, contents))
        read_pe(&file, &pe);
    else if (bytes_match(contents, 0, "MZ", 2) &&
             bytes_match(contents, bytes_number(contents, PE_SIGNATURE_OFFSET_AT, 4), "PE\0", 4))
        file.found = (cli_binary){.os = CLI_OS_WINDOWS, .is_damaged = true};
    else if (bytes_match(contents, 0, "\xcf\xfa\xed\xfe", 4))
        file.found.os = CLI_OS_MACOS;
    return file.found;
}

size_t cli_find_text(byte_range file, size_t from, const char *text)
{
    size_t length = strlen(text);
    while (from < file.size && length <= file.size - from) {
        const uint8_t *start = memchr(file.data + from, *text, file.size - from - length + 1);
        if (!start)
            break;
        from = (size_t)(start - file.data) + 1;
        if (memcmp(start, text, length) == 0)
            return from - 1 + length;
    }
    return 0;
}

const char *cli_os_name(cli_os os)
{
    return (const char *const[]){"an unknown system", "Linux", "Windows", "macOS"}[os];
}

const char *cli_cpu_name(cli_cpu cpu)
{
    return (const char *const[]){"an unknown CPU", "x64", "x86", "arm64", "arm32"}[cpu];
}

const char *cli_libc_name(cli_libc libc)
{
    return (const char *const[]){"an unknown libc", "glibc", "musl"}[libc];
}
