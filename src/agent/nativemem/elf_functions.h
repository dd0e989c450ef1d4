// Lists the functions that a loaded ELF library exports. It reads only within the library's
// segments, and calls nothing: dlsym would not give their sizes, and would change dlerror.
#ifndef CAMEO_AGENT_NATIVEMEM_ELF_FUNCTIONS_H
#define CAMEO_AGENT_NATIVEMEM_ELF_FUNCTIONS_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uintptr_t start, end;           ///< Both 0 if the loader chooses its code, as for an IFUNC.
    uintptr_t text_start, text_end; ///< Of its segment.
} elf_function;

/// A function with several names or versions is visited for each.
void elf_functions_visit(const struct dl_phdr_info *library,
                         void (*visit)(const elf_function *function, void *context), void *context);

/// Whether `address` is in one of the library's segments.
bool elf_library_holds(const struct dl_phdr_info *library, uintptr_t address);

#endif
