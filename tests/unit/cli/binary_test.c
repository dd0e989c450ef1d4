// The reader of ELF and PE headers, on intact files and damaged ones.
#include "cli/base/mapped_file.h"
#include "random.h"
#include "unit.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    PE_SIZE = 1024
};

static void put32(uint8_t *at, uint32_t value)
{
    memcpy(at, &value, sizeof value);
}

/// A 64-bit DLL with one section, at address 0x1000 and offset 512, that exports one name.
static uint8_t *make_dll(void)
{
    uint8_t *file = memory_new(PE_SIZE, 1), *header = file + 64, *section = header + 24 + 240;
    put32(file, 'M' | 'Z' << 8);
    put32(file + 60, 64);
    put32(header, 'P' | 'E' << 8);
    put32(header + 4, 0xaa64 | 1 << 16);
    put32(header + 20, 240 | 0x2000 << 16);
    put32(header + 24, 0x20b);
    put32(header + 80, 0x2000);
    put32(header + 136, 0x1000);
    put32(section + 12, 0x1000);
    put32(section + 16, 512);
    put32(section + 20, 512);
    put32(file + 512 + 24, 1);
    put32(file + 512 + 32, 0x1040);
    put32(file + 512 + 0x40, 0x1050);
    memcpy(file + 512 + 0x50, "DllGetClassObject", sizeof "DllGetClassObject");
    return file;
}

static void a_dll_is_described(void **state)
{
    (void)state;
    uint8_t *file = make_dll();
    cli_binary dll = cli_binary_describe((byte_range){file, PE_SIZE});
    assert_true(dll.os == CLI_OS_WINDOWS && dll.cpu == CLI_CPU_ARM64);
    assert_true(dll.is_library && dll.has_class_factory && !dll.is_managed && !dll.is_damaged);
    free(file);
}

static void a_dll_cut_after_its_signature_is_damaged(void **state)
{
    (void)state;
    uint8_t *file = make_dll();
    for (size_t size = 68; size < 512; size++) {
        cli_binary dll = cli_binary_describe((byte_range){file, size});
        assert_true(dll.os == CLI_OS_WINDOWS && dll.is_damaged);
    }
    free(file);
}

static void this_program_is_described(void **state)
{
    (void)state;
    cli_binary self = cli_describe_self();
    assert_true(self.os == CLI_OS_LINUX && self.cpu != CLI_CPU_OTHER && self.libc);
    assert_false(self.is_library || self.has_class_factory || self.is_damaged);
}

/// Each copy has exactly its own size, so that the sanitizer sees a read past its end.
static void damage(byte_range intact, int rounds)
{
    enum {
        HEAD = 700,
        TAIL = 3000
    }; // where the headers and the section table lie
    rng r = {4};
    for (int i = 0; i < rounds; i++) {
        size_t size = i % 4 ? intact.size : rng_below(&r, intact.size);
        uint8_t *copy = memcpy(memory_resize(NULL, size, 1), intact.data, size);
        rng_damage(&r, copy, size < HEAD ? size : HEAD);
        if (size > TAIL)
            rng_damage(&r, copy + size - TAIL, TAIL);
        cli_binary found = cli_binary_describe((byte_range){copy, size});
        assert_true(found.os != CLI_OS_NONE || !found.is_library);
        assert_in_range(cli_find_text((byte_range){copy, size}, size - size % 64, "Dll"), 0, size);
        free(copy);
    }
}

static void damaged_files_are_read_within_bounds(void **state)
{
    (void)state;
    uint8_t *dll = make_dll();
    damage((byte_range){dll, PE_SIZE}, 20000);
    free(dll);
    byte_range self;
    assert_true(cli_map_file(cli_open_for_mapping("/proc/self/exe"), &self));
    damage(self, 1000);
    assert_true(cli_binary_describe((byte_range){self.data, self.size / 2}).is_damaged);
    cli_unmap_file(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dll_is_described),
        cmocka_unit_test(a_dll_cut_after_its_signature_is_damaged),
        cmocka_unit_test(this_program_is_described),
        cmocka_unit_test(damaged_files_are_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
