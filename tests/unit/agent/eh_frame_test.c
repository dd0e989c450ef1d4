// Our reading of .eh_frame: against libdw's on real libraries, and on damaged tables.
#include "agent/code/libraries.h"
#include "agent/unwind/cfi.h"
#include "agent/unwind/code_index.h"
#include "random.h"
#include "unit.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int load_libraries(void **state)
{
    // Between them: C, C++ with its personality routines, and assembly with expressions.
    dlopen("libstdc++.so.6", RTLD_LAZY);
    dlopen("libcrypto.so.3", RTLD_LAZY);
    (void)state;
    if (!code_index_open())
        return -1;
    libraries_refresh();
    return 0;
}

static int close_index(void **state)
{
    (void)state;
    code_index_close();
    return 0;
}

static const code_entry *library_named(const char *part)
{
    uint32_t position = 0;
    for (const code_entry *entry = NULL; (entry = code_index_next(&position)) != NULL;)
        if (strstr(entry->name, part))
            return entry;
    return NULL;
}

static uint8_t first_op(const eh_frame *table, uint32_t expression)
{
    cursor c = {table->frames.data, expression, table->frames.size, false};
    cursor_uleb(&c);
    return cursor_u8(&c);
}

static void compare_cfa(const eh_frame *table, const cfi_row *row, Dwarf_Frame *frame)
{
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    assert_int_equal(dwarf_frame_cfa(frame, &ops, &count), 0);
    if (row->cfa_expression != 0) {
        assert_int_equal(ops[0].atom, first_op(table, row->cfa_expression));
        return;
    }
    assert_int_equal(count, 1);
    assert_int_equal(ops[0].atom, DW_OP_bregx);
    assert_int_equal(ops[0].number, row->cfa_register);
    assert_int_equal((int32_t)ops[0].number2, row->cfa_offset);
}

static void compare_register(const eh_frame *table, const cfi_row *row, Dwarf_Frame *frame, int i)
{
    Dwarf_Op room[3];
    Dwarf_Op *ops = NULL;
    size_t count = 0;
    assert_int_equal(dwarf_frame_register(frame, i, room, &ops, &count), 0);
    switch (row->rule[i]) {
    case CFI_SAME:
    case CFI_UNDEFINED:
        // For a register that the table does not mention, libdw gives the ABI's rule.
        assert_true(count == 0 || i == cpu.sp);
        break;
    case CFI_AT_OFFSET:
    case CFI_IS_OFFSET:
        assert_int_equal(ops[0].atom, DW_OP_call_frame_cfa);
        assert_int_equal(ops[count - 1].atom == DW_OP_stack_value, row->rule[i] == CFI_IS_OFFSET);
        assert_int_equal(row->value[i] ? (int32_t)ops[1].number : 0, row->value[i]);
        break;
    case CFI_IN_REGISTER:
        assert_int_equal(ops[0].atom, DW_OP_regx);
        assert_int_equal(ops[0].number, row->value[i]);
        break;
    default:
        assert_int_equal(ops[1].atom, first_op(table, (uint32_t)row->value[i]));
    }
}

// Both ends of every row that libdw finds, and a byte in every eight of what lies between
// functions.
static size_t compare_library(const code_entry *entry, Dwarf_CFI *cfi)
{
    const eh_frame *table = &entry->library->frames;
    uintptr_t bias = entry->library->bias;
    size_t rows = 0;
    for (uintptr_t pc = entry->start; pc < entry->start + entry->size;) {
        eh_function function;
        Dwarf_Frame *frame = NULL;
        bool found = eh_frame_find(table, pc, &function);
        assert_int_equal(found, dwarf_cfi_addrframe(cfi, pc - bias, &frame) == 0);
        if (!found) {
            pc += 8 - pc % 8;
            continue;
        }
        Dwarf_Addr end = 0;
        bool is_signal = false;
        assert_int_equal(dwarf_frame_info(frame, NULL, &end, &is_signal), function.return_column);
        assert_int_equal(is_signal, function.is_signal_frame);
        cfi_row row;
        assert_true(cfi_find_row(table, &function, pc, &row));
        compare_cfa(table, &row, frame);
        for (int i = 0; i <= function.return_column; i++)
            compare_register(table, &row, frame, i);
        free(frame);
        rows++;
        pc = pc + 1 < end + bias ? end + bias - 1 : pc + 1;
    }
    return rows;
}

static void agrees_with_libdw(void **state)
{
    const code_entry *entry = library_named(*state);
    if (!entry) {
        skip(); // not installed
        return;
    }
    int fd = open(entry->name, O_RDONLY);
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    Dwarf_CFI *cfi = dwarf_getcfi_elf(elf);
    assert_non_null(cfi);
    assert_true(compare_library(entry, cfi) > 1000);
    dwarf_cfi_end(cfi);
    elf_end(elf);
    close(fd);
}

static void survives_damage(void **state)
{
    (void)state;
    const code_entry *entry = library_named("/ld-");
    assert_non_null(entry);
    eh_frame intact = entry->library->frames;
    eh_frame_trim(&intact);
    rng r = {1};
    unwind_bounds bounds = {0};
    size_t outcomes[3] = {0};
    for (int round = 0; round < 200; round++) {
        eh_frame table = intact;
        table.frames.size -= rng_below(&r, 64);
        uint8_t *frames = memcpy(malloc(table.frames.size), intact.frames.data, table.frames.size);
        uint8_t *index = memcpy(malloc(intact.index_size), intact.index, intact.index_size);
        table.frames.data = frames;
        table.index = index;
        for (int i = 0; i < round * 4; i++)
            rng_damage(&r, frames, table.frames.size);
        rng_damage(&r, index, table.index_size);
        for (int i = 0; i < 300; i++) {
            cpu_state frame = {.bounds = &bounds};
            cpu_capture(&frame);
            frame.pc = entry->start + rng_below(&r, entry->size);
            cpu_state caller = frame;
            outcomes[cfi_step(&table, &frame, &caller)]++;
        }
        free(frames);
        free(index);
    }
    assert_true(outcomes[CFI_STEPPED] > 1000 && outcomes[CFI_FAILED] > 1000);
}

static bool evaluate(const uint8_t *bytes, size_t size, const cpu_state *frame, uintptr_t *value)
{
    return cfi_evaluate(&(eh_section){bytes, size, 0}, 0, frame, NULL, value);
}

static void evaluates_the_rule_of_a_plt(void **state)
{
    (void)state;
    // rsp + 8 + ((rip & 15) >= 11) << 3
    static const uint8_t rule[] = {11, 0x77, 8, 0x80, 0, 0x3f, 0x1a, 0x3b, 0x2a, 0x33, 0x24, 0x22};
    for (uintptr_t pc = 0x1000; pc < 0x1010; pc++) {
        cpu_state frame = {.registers = {[7] = 0x5000, [16] = pc}};
        uintptr_t cfa = 0;
        assert_true(evaluate(rule, sizeof rule, &frame, &cfa));
        assert_int_equal(cfa, pc < 0x100b ? 0x5008 : 0x5010);
    }
}

static void survives_random_expressions(void **state)
{
    (void)state;
    rng r = {2};
    unwind_bounds bounds = {0};
    cpu_state frame = {.bounds = &bounds};
    cpu_capture(&frame);
    size_t intact = 0;
    for (int round = 0; round < 100000; round++) {
        uint8_t bytes[12];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)rng_below(&r, i == 0 ? 16 : 0x98);
        uintptr_t value = 0;
        intact += evaluate(bytes, sizeof bytes, &frame, &value);
    }
    assert_in_range(intact, 1000, 90000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(agrees_with_libdw, "/libc.so"),
        cmocka_unit_test_prestate(agrees_with_libdw, "/ld-"),
        cmocka_unit_test_prestate(agrees_with_libdw, "/libstdc++"),
        cmocka_unit_test_prestate(agrees_with_libdw, "/libcrypto"),
        cmocka_unit_test(survives_damage),
        cmocka_unit_test(evaluates_the_rule_of_a_plt),
        cmocka_unit_test(survives_random_expressions),
    };
    return cmocka_run_group_tests(tests, load_libraries, close_index);
}
