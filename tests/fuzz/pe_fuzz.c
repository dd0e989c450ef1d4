// A PE image as the runtime maps it: its headers, its ReadyToRun header and its debug directory,
// and a step by the unwind information of its first functions. All that is found lies within it.
#include "fake_memory.h"

#include "agent/code/ready_to_run.h"
#include "util/pe.h"

enum {
    MAX_FUNCTIONS = 4,
    FIELD = 8
};

static void step_functions(const pdata_table *table)
{
    for (uint32_t row = 0; row < table->row_count && row < MAX_FUNCTIONS; row++) {
        pdata_function f = pdata_function_at(table, row);
        // A walk reads these in place; reading them here shows the mutator where they are.
        uint8_t bytes[16];
        memory_read((uintptr_t)(table->rows + row * pdata_row_words), bytes, 4 * pdata_row_words);
        memory_read((uintptr_t)table->infos + f.info.at, bytes, sizeof bytes);
        const uintptr_t places[] = {f.start + 1, f.end - 2};
        for (size_t i = 0; i < COUNT(places); i++) {
            if (!pdata_find(table, places[i], &f))
                continue;
            CHECK(f.row < table->row_count && places[i] < f.end);
            cpu_state state = fake_memory_frame(places[i], true);
            pdata_step(&f, &state);
        }
    }
}

static void check_image(fuzz_input mapped, bool flat)
{
    pe_image image;
    if (!pe_open(&image, (uintptr_t)mapped.data, flat, memory_read))
        return;
    pe_pdb pdb;
    char path[64];
    CHECK(!pe_read_pdb(&image, &pdb) || !pe_read_text(&image, pdb.path, path, sizeof path) ||
          strlen(path) < sizeof path);
    ready_to_run_code code;
    if (!ready_to_run_read(image.base, flat, &code))
        return;
    fuzz_input claimed = {mapped.data, image.size};
    const pdata_table *table = &code.functions;
    CHECK((!flat || !table->rows) && strlen(code.owner) < sizeof code.owner);
    CHECK(fuzz_within(memory_at(code.start), code.end - code.start, claimed));
    CHECK(fuzz_within(table->rows, table->row_count * pdata_row_words * 4, claimed));
    CHECK(fuzz_within(table->infos, table->infos_size, claimed));
    if (image.size <= mapped.size) // the runtime maps as much as the image claims
        step_functions(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fake_memory_hold((fuzz_input){data, size});
    check_image((fuzz_input){data, size}, false);
    check_image((fuzz_input){data, size}, true);
    return 0;
}

// Nearly all of an image is never read, so change a few of the bytes that are, and move nothing.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (!size)
        return LLVMFuzzerMutate(data, size, room);
    LLVMFuzzerTestOneInput(data, size);
    fuzz_input part = fake_memory_part_read((unsigned)rand_r(&seed));
    fuzz_take(&part, (size_t)rand_r(&seed) % part.size / 4 * 4);
    part = fuzz_take(&part, FIELD);
    LLVMFuzzerMutate((uint8_t *)part.data, part.size, part.size);
    return size;
}
