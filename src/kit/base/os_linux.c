// Wraps the threads, the clock and the loader of Linux.
#include "kit/base/os.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <time.h>

uintptr_t cameo__thread_id(void)
{
    return (uintptr_t)pthread_self();
}

uint64_t cameo__monotonic_ms(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void cameo__sleep_briefly(void)
{
    const int saved_errno = errno;
    nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    errno = saved_errno;
}

typedef struct {
    uintptr_t address;
    cameo__data_visitor *visit;
    void *context;
} data_search;

static int visit_if_holder(struct dl_phdr_info *library, size_t size, void *argument)
{
    (void)size;
    const data_search *search = argument;
    bool holds = false;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        holds |= segment->p_type == PT_LOAD &&
                 search->address - (library->dlpi_addr + segment->p_vaddr) < segment->p_memsz;
    }
    for (size_t i = 0; holds && i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) &&
            search->visit((unsigned char *)(library->dlpi_addr + segment->p_vaddr),
                          segment->p_memsz, search->context))
            break;
    }
    return holds;
}

void cameo__visit_library_data(const void *address, cameo__data_visitor *visit, void *context)
{
    dl_iterate_phdr(visit_if_holder, &(data_search){(uintptr_t)address, visit, context});
}
