// Goes by the names of the libraries on the stack.
#include "agent/nativemem/origin.h"

#include "agent/code/runtime_library.h"
#include "agent/nativemem/allocators.h"
#include "agent/nativemem/elf_functions.h"
#include "agent/unwind/code_index.h"
#include "util/prefix.h"

#include <string.h>

static struct dl_phdr_info runtime;

void origin_start(void)
{
    runtime = runtime_library_find("libcoreclr.so");
}

// "" outside any library.
static const char *library_of(code_frame frame)
{
    const code_entry *code = frame.bits & CODE_FRAME_IS_ADDRESS
                                 ? code_index_find(frame.bits & ~CODE_FRAME_IS_ADDRESS)
                                 : code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    const char *slash = code && code->kind == CODE_LIBRARY ? strrchr(code->name, '/') : NULL;
    return slash ? slash + 1 : "";
}

static bool is_runtime(const char *library)
{
    static const char *const names[] = {"libcoreclr.",    "libclrjit.",  "libclrgc",
                                        "libhostpolicy.", "libhostfxr.", NULL};
    return str_starts_with_any(library, names);
}

// These allocate for their callers.
static bool is_standard(const char *library)
{
    static const char *const names[] = {"libc.", "libc-", "ld-", "libstdc++.", "libc++", NULL};
    return str_starts_with_any(library, names);
}

// A single-file program also holds zlib and the like, so its blocks cannot be told apart this way.
static bool maps_for_runtime(uintptr_t caller)
{
    return is_runtime(library_of(code_frame_at(caller))) || elf_library_holds(&runtime, caller);
}

allocation_origin origin_find(const allocation *made, const code_frame *frames, size_t count)
{
    if (made->kind != ALLOCATION_BLOCK &&
        (allocators_hold(made->caller) || maps_for_runtime(made->caller)))
        return ORIGIN_LEFT_OUT;
    const char *user = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *library = library_of(frames[i]);
        if (str_starts_with(library, "libcameo-"))
            return ORIGIN_LEFT_OUT;
        if (!user && !is_standard(library))
            user = library;
    }
    return user && is_runtime(user) ? ORIGIN_RUNTIME : ORIGIN_PROGRAM;
}
