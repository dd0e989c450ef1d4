// What the code map reads of the runtime's memory, valid and damaged: PE images, code headers,
// method events and unwind codes.
#include "agent/code/code_header.h"
#include "agent/code/code_map.h"
#include "agent/code/images.h"
#include "agent/code/jitted.h"
#include "agent/code/ready_to_run.h"
#include "random.h"
#include "unit.h"
#include "util/pe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    IMAGE_SIZE = 0x10000
};

static void put(uint8_t *image, size_t at, uint32_t value)
{
    memcpy(image + at, &value, sizeof value);
}

static void put_words(uint8_t *image, size_t at, const uint32_t *words, size_t size)
{
    memcpy(image + at, words, size);
}

#define PUT(image, at, ...) \
    put_words(image, at, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

// Followed by memory that faults.
static int map_memory(void **state)
{
    uint8_t *memory = mmap(NULL, 2 * IMAGE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *state = memory;
    memory_open();
    return code_index_open() ? mprotect(memory, IMAGE_SIZE, PROT_READ | PROT_WRITE) : -1;
}

static int unmap_memory(void **state)
{
    code_index_close();
    memory_close();
    return munmap(*state, 2 * IMAGE_SIZE);
}

static void make_image(uint8_t *image)
{
    memset(image, 0, 0x400);
    PUT(image, 0, 0x5a4d);
    PUT(image, 0x3c, 0x40, 0x4550, 1 << 16, 0, 0, 0, 240, 0x20b); // one section
    PUT(image, 0x40 + 80, IMAGE_SIZE);
    PUT(image, 0xc8 + 14 * 8, 0x180, 72); // the CLR header
    PUT(image, 0x148 + 8, 0x800, 0x1000, 0x800, 0x1000, 0, 0, 0, 0x60000020);
    PUT(image, 0x180 + 64, 0x200);
    PUT(image, 0x200, 0x525452, 9, 0, 1, 102, 0x240, 24);
}

static void reads_an_image(void **state)
{
    uint8_t *memory = *state;
    make_image(memory);
    ready_to_run_code code;
    assert_true(ready_to_run_read((uintptr_t)memory, false, &code));
    assert_ptr_equal(code.start, memory + 0x1000);
    assert_ptr_equal(code.end, memory + 0x1800);
    assert_ptr_equal(code.functions.rows, memory + 0x240);
    assert_int_equal(code.functions.row_count * pdata_row_words, 6);
    assert_false(ready_to_run_read((uintptr_t)memory + IMAGE_SIZE, false, &code));
}

static void sections_may_be_in_any_order(void **state)
{
    uint8_t *memory = *state;
    make_image(memory);
    PUT(memory, 0x44, 2 << 16, 0, 0, 0, 0x300 - 0x58); // two sections, at 0x300
    PUT(memory, 0x300 + 8, 0x800, 0x3000, 0, 0, 0, 0, 0, 0x60000020);
    PUT(memory, 0x328 + 8, 0x800, 0x1000, 0, 0, 0, 0, 0, 0x60000020);
    ready_to_run_code code;
    assert_true(ready_to_run_read((uintptr_t)memory, false, &code));
    assert_ptr_equal(code.start, memory + 0x1000);
    assert_ptr_equal(code.end, memory + 0x3800);
}

// Whether a component's search of the mappings takes the image at `memory`, which has this section.
static bool is_taken_for_composite(uint8_t *memory, uint32_t section)
{
    uint8_t *component = memory + IMAGE_SIZE / 2;
    make_image(component);
    PUT(component, 0x20c, 1, 116, 0x2d8, 6); // no code, and its owner's name
    PUT(component, 0x2d8, 0x6c642e61, 0x6c);
    make_image(memory);
    PUT(memory, 0x20c, 2, 102, 0x240, 24, section, 0x260, 8);
    assert_int_equal(mprotect(memory, 0x1000, PROT_READ), 0);
    assert_int_equal(mprotect(memory + 0x1000, 0x1000, PROT_READ | PROT_EXEC), 0);
    images_reset();
    images_add((uintptr_t)component, false);
    assert_int_equal(mprotect(memory, 0x2000, PROT_READ | PROT_WRITE), 0);
    bool is_taken = code_index_find((uintptr_t)memory + 0x1000) != NULL;
    code_index_remove((uintptr_t)memory + 0x1000, 0);
    return is_taken;
}

static void takes_no_image_that_could_be_unloaded_for_a_composite_one(void **state)
{
    if (getpagesize() != 0x1000)
        skip(); // the image's sections would share a page
    if (getenv("QEMU_LD_PREFIX"))
        skip(); // qemu lists a page of code and the one before it as one mapping
    assert_false(is_taken_for_composite(*state, 112));
    assert_true(is_taken_for_composite(*state, 115));
}

static void survives_damaged_images(void **state)
{
    uint8_t *memory = *state;
    rng r = {7};
    size_t refused = 0;
    for (int round = 0; round < 5000; round++) {
        make_image(memory);
        for (int i = 0; i < 4; i++)
            rng_damage(&r, memory, 0x2e0);
        ready_to_run_code code;
        refused += !ready_to_run_read((uintptr_t)memory, round % 4 == 0, &code);
        pe_image image;
        pe_open(&image, (uintptr_t)memory, false, memory_read);
        assert_true(code.end <= image.base + image.size);
    }
    assert_in_range(refused, 100, 4000);
}

enum {
    HEADER = 0x40,
    START = 0x100,
    SIZE = 32,
    INFO = 0x120,
    FUNCTION = 0xf00d00,
};

// One body with no prolog, and the event that announces it.
static cameo_event make_method(uint8_t *heap, uint32_t flags)
{
    memset(heap, 0, 0x300);
    uintptr_t header = (uintptr_t)heap + HEADER;
    memcpy(heap + START - sizeof header, &header, sizeof header);
    PUT(heap, HEADER + 24, FUNCTION, 0, 1, START, START + SIZE);
    put(heap, HEADER + 32 + 4 * pdata_row_words, INFO);
    if (pdata_row_words == 2)
        PUT(heap, INFO, 1 << 27 | SIZE / 4, 0xe4);
    uint64_t ids[] = {FUNCTION, 0xa0, (uintptr_t)heap + START};
    memcpy(heap + 0x200, ids, sizeof ids);
    PUT(heap, 0x200 + sizeof ids, SIZE, 0, flags, 'n', 'G' | 0xf6 << 16, 0);
    return (cameo_event){
        .id = CLR_METHOD_LOAD_VERBOSE, .version = 1, .payload = {heap + 0x200, 48}};
}

static void follows_a_dynamic_method(void **state)
{
    uint8_t *heap = *state;
    cameo_event event = make_method(heap, 0x9 | 2 << 7);
    code_map_on_runtime_event(&event);
    const code_entry *entry = code_index_find((uintptr_t)heap + START + SIZE - 1);
    assert_non_null(entry);
    assert_string_equal(entry->name, "G\xc3\xb6");
    assert_int_equal(entry->tier, 2);
    assert_int_equal(entry->functions.row_count, 1);

    uintptr_t function = 0;
    uint32_t size = 0;
    assert_true(code_header_recognise(entry->start, &function, &size));
    assert_int_equal(function, FUNCTION);
    assert_int_equal(size, SIZE);
    assert_true(code_header_is_alive(entry));
    memset(heap, 0, START);
    assert_false(code_header_is_alive(entry));

    event.id = CLR_METHOD_UNLOAD_VERBOSE;
    code_map_on_runtime_event(&event);
    assert_null(code_index_find(entry->start));
}

static void survives_damaged_methods(void **state)
{
    uint8_t *heap = *state;
    rng r = {8};
    unwind_bounds bounds = {0};
    size_t stepped = 0;
    for (uint32_t round = 0; round < 10000; round++) {
        cameo_event event = make_method(heap, 0x9);
        rng_damage(&r, heap + HEADER, 48);
        rng_fill(&r, heap + INFO + (round % 2 ? 4 : 0), 40);
        heap[INFO + 7] = 0xe4; // ends arm64's codes
        rng_damage(&r, heap + 0x200 + 28, 20);
        event.payload.size -= rng_below(&r, 16);
        code_map_on_runtime_event(&event);

        cpu_state frame = {.bounds = &bounds, .interrupted = round % 3 == 0};
        cpu_capture(&frame);
        frame.pc = (uintptr_t)heap + START + rng_below(&r, SIZE);
        const code_entry *entry = code_index_find(frame.pc);
        pdata_function function;
        if (entry && pdata_find(&entry->functions, frame.pc, &function))
            stepped += pdata_step(&function, &frame);
        code_index_collect(round);
    }
    assert_in_range(stepped, 100, 9000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_an_image),
        cmocka_unit_test(sections_may_be_in_any_order),
        cmocka_unit_test(takes_no_image_that_could_be_unloaded_for_a_composite_one),
        cmocka_unit_test(survives_damaged_images),
        cmocka_unit_test(follows_a_dynamic_method),
        cmocka_unit_test(survives_damaged_methods),
    };
    return cmocka_run_group_tests(tests, map_memory, unmap_memory);
}
