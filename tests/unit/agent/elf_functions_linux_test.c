// The reading of a loaded library's functions: against the loader, and with damaged tables.
#include "agent/nativemem/elf_functions.h"
#include "random.h"
#include "unit.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    SYMBOLS = 6
};

typedef struct {
    ElfW(Dyn) dynamic[5];
    uint32_t hash[2];
    struct {
        uint32_t buckets, first, words, shift;
        ElfW(Addr) bloom;
        uint32_t starts[2], chains[SYMBOLS - 1];
    } gnu_hash;
    ElfW(Sym) symbols[SYMBOLS];
    char strings[16];
    uint8_t code[64];
} image;

typedef struct {
    image *made;
    size_t count;
} visit;

static void count_if_inside(const elf_function *f, void *context)
{
    visit *v = context;
    uintptr_t start = (uintptr_t)v->made, end = start + sizeof(image);
    assert_in_range(f->name + strlen(f->name), start, end - 1);
    assert_true(!f->start || (start <= f->start && f->start <= f->end && f->end <= end));
    v->count++;
}

static image *make_image(bool has_gnu_hash, bool is_relocated)
{
    image *made = malloc(sizeof *made);
    uintptr_t base = is_relocated ? (uintptr_t)made : 0;
    *made = (image){
        .dynamic = {{DT_SYMTAB, {base + offsetof(image, symbols)}},
                    {DT_STRTAB, {base + offsetof(image, strings)}},
                    {has_gnu_hash ? DT_GNU_HASH : DT_HASH,
                     {base + (has_gnu_hash ? offsetof(image, gnu_hash) : offsetof(image, hash))}}},
        .hash = {1, SYMBOLS},
        .gnu_hash = {2, 1, 1, .starts = {1, 3}, .chains = {0, 1, 0, 0, 1}},
        .strings = "\0malloc\0free"};
    for (size_t i = 1; i < SYMBOLS; i++)
        made->symbols[i] = (ElfW(Sym)){.st_name = i % 2 ? 1 : 8,
                                       .st_info = i == 2 ? STT_OBJECT : STT_FUNC,
                                       .st_shndx = i == 3 ? SHN_UNDEF : 1,
                                       .st_value = offsetof(image, code) + 8 * i,
                                       .st_size = 8};
    return made;
}

static void any_tables_are_read_within_the_library(void **state)
{
    const ElfW(Phdr) segments[] = {{PT_LOAD, PF_R | PF_X, .p_memsz = sizeof(image)},
                                   {PT_DYNAMIC, .p_vaddr = offsetof(image, dynamic)}};
    rng r = {3};
    for (int i = 0; i < 40000; i++) {
        visit v = {.made = make_image(i & 1, i & 2)};
        if (i >= 4)
            rng_damage(&r, v.made, sizeof(image));
        struct dl_phdr_info info = {(uintptr_t)v.made, "", segments, .dlpi_phnum = 2};
        elf_functions_visit(&info, count_if_inside, &v);
        if (i < 4)
            assert_int_equal(v.count, 3);
        free(v.made);
    }
}

static void compare_with_loader(const elf_function *f, void *count)
{
    Dl_info found;
    if (!f->start || !strstr(f->name, "alloc"))
        return;
    assert_true(dladdr((void *)(f->end - 1), &found));
    assert_int_equal(found.dli_saddr, f->start);
    assert_true(f->text_start <= f->start && f->end <= f->text_end);
    ++*(size_t *)count;
}

static int visit_libc(struct dl_phdr_info *info, size_t size, void *count)
{
    if (strstr(info->dlpi_name, "/libc.so"))
        elf_functions_visit(info, compare_with_loader, count);
    return 0;
}

static void libcs_functions_are_where_the_loader_says(void **state)
{
    size_t count = 0;
    dl_iterate_phdr(visit_libc, &count);
    assert_true(count > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tables_are_read_within_the_library),
        cmocka_unit_test(libcs_functions_are_where_the_loader_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
