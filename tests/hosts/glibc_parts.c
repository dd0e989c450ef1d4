// The runtime for musl needs GCC's two libraries, which Debian builds for glibc alone. These are
// the few things that they take from glibc and musl lacks. On Alpine none of this is needed.
#include <link.h>
#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

char __libc_single_threaded;
unsigned __cpu_model[4];

int __cpu_indicator_init(void)
{
    return 0;
}

unsigned arc4random(void)
{
    return (unsigned)random();
}

size_t __strftime_l(char *to, size_t size, const char *format, const struct tm *time,
                    locale_t locale)
{
    return strftime_l(to, size, format, time, locale);
}

// The runtime learns that a thread has ended from the destructor of a thread-local object.
typedef struct destructor {
    void (*run)(void *);
    void *object;
    struct destructor *next;
} destructor;

static pthread_key_t destructors;

static void run_destructors(void *first)
{
    for (destructor *it = first, *next; it; it = next) {
        next = it->next;
        it->run(it->object);
        free(it);
    }
}

__attribute__((constructor)) static void make_key(void)
{
    pthread_key_create(&destructors, run_destructors);
}

int __cxa_thread_atexit_impl(void (*run)(void *), void *object, void *library)
{
    (void)library;
    destructor *added = malloc(sizeof *added);
    if (!added)
        return -1;
    *added = (destructor){run, object, pthread_getspecific(destructors)};
    return pthread_setspecific(destructors, added);
}

// How C++ exceptions find a library's unwind tables.
typedef struct {
    unsigned long long flags;
    void *start, *end, *map;
    uintptr_t eh_frame_header;
} found_object;

typedef struct {
    uintptr_t address;
    found_object *found;
} search;

static int look_in(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    const search *wanted = context;
    bool holds_address = false;
    *wanted->found = (found_object){0};
    for (const Elf64_Phdr *it = library->dlpi_phdr; it < library->dlpi_phdr + library->dlpi_phnum;
         it++) {
        uintptr_t start = library->dlpi_addr + it->p_vaddr;
        holds_address |= it->p_type == PT_LOAD && wanted->address - start < it->p_memsz;
        if (it->p_type == PT_GNU_EH_FRAME)
            wanted->found->eh_frame_header = start;
    }
    return holds_address;
}

int _dl_find_object(void *address, found_object *found)
{
    return dl_iterate_phdr(look_in, &(search){(uintptr_t)address, found}) ? 0 : -1;
}
