// Goes through the loader's list of libraries.
#include "agent/code/runtime_library.h"

#include <stdbool.h>
#include <string.h>
#include <sys/auxv.h>

typedef struct {
    const char *name;
    struct dl_phdr_info found;
} library_search;

static int visit_library(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    library_search *search = context;
    const char *slash = strrchr(info->dlpi_name, '/');
    bool is_wanted = slash && strcmp(slash + 1, search->name) == 0;
    if (is_wanted || (uintptr_t)info->dlpi_phdr == getauxval(AT_PHDR))
        search->found = (struct dl_phdr_info){info->dlpi_addr, .dlpi_phdr = info->dlpi_phdr,
                                              .dlpi_phnum = info->dlpi_phnum};
    return is_wanted;
}

struct dl_phdr_info runtime_library_find(const char *name)
{
    library_search search = {.name = name};
    dl_iterate_phdr(visit_library, &search);
    return search.found;
}

void runtime_library_visit_data(const struct dl_phdr_info *library,
                                void (*visit)(uintptr_t start, uintptr_t end, void *context),
                                void *context)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            visit(start, start + segment->p_memsz, context);
    }
}
