// Wraps the threads, the clock and the loader of Windows.
#include "kit/base/os.h"

#include <windows.h>

uintptr_t cameo__thread_id(void)
{
    return GetCurrentThreadId();
}

uint64_t cameo__monotonic_ms(void)
{
    return GetTickCount64();
}

void cameo__sleep_briefly(void)
{
    Sleep(1);
}

void cameo__visit_library_data(const void *address, cameo__data_visitor *visit, void *context)
{
    MEMORY_BASIC_INFORMATION region;
    if (!VirtualQuery(address, &region, sizeof region) || region.Type != MEM_IMAGE)
        return;
    unsigned char *base = region.AllocationBase;
    IMAGE_NT_HEADERS *headers = (void *)(base + ((const IMAGE_DOS_HEADER *)(void *)base)->e_lfanew);
    const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
    for (size_t i = 0; i < headers->FileHeader.NumberOfSections; i++) {
        if ((sections[i].Characteristics & IMAGE_SCN_MEM_WRITE) &&
            visit(base + sections[i].VirtualAddress, sections[i].Misc.VirtualSize, context))
            return;
    }
}
