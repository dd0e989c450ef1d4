// Looks through the libraries that the loader searches up to libc. Those were all loaded with the
// program, so none is ever unloaded, and they are the only ones that can replace its functions.
#include "agent/nativemem/allocators.h"

#include "agent/nativemem/elf_functions.h"
#include "agent/nativemem/hooks.h"
#include "agent/nativemem/patch.h"
#include "agent/unwind/code_index.h"
#include "util/prefix.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>

enum {
    MAX_LIBRARIES = 4,
    MAX_FUNCTIONS = 160,
};

typedef struct {
    const char *symbol; // a * stands for each of the standard's further parameters
    hook_kind kind;
    unsigned arguments;
    const char *name;     // for reports, if it is not the symbol
    bool is_not_for_libc; // whose own calls another of these
} known_function;

// libstdc++'s operators call malloc and free, but an allocator may have its own.
static const known_function known[] = {
    {"free", HOOK_RELEASE, .arguments = 1},
    {"realloc", HOOK_REALLOCATE, .arguments = 2},
    {"munmap", HOOK_UNMAP, .arguments = 2},
    {"mremap", HOOK_REMAP, .arguments = 5},
    {"mmap", HOOK_MAP, .arguments = 6},
    {"malloc", HOOK_ALLOCATE, .arguments = 1},
    {"calloc", HOOK_ALLOCATE_ARRAY, .arguments = 2},
    {"aligned_alloc", HOOK_ALLOCATE_ALIGNED, .arguments = 2},
    {"memalign", HOOK_ALLOCATE_ALIGNED, .arguments = 2},
    {"posix_memalign", HOOK_ALLOCATE_INDIRECT, .arguments = 3},
    {"valloc", HOOK_ALLOCATE, .arguments = 1},
    {"pvalloc", HOOK_ALLOCATE, .arguments = 1},
    {"mmap64", HOOK_MAP, 6, "mmap", true},
    {"reallocarray", HOOK_REALLOCATE_ARRAY, 3, NULL, true},
    {"cfree", HOOK_RELEASE, 1, NULL, true},
    {"free_sized", HOOK_RELEASE, 2, NULL, true},
    {"free_aligned_sized", HOOK_RELEASE, 3, NULL, true},
    {"_ZdlPv*", HOOK_RELEASE, 3, "delete", true},
    {"_ZdaPv*", HOOK_RELEASE, 3, "delete", true},
    {"_Znwm*", HOOK_ALLOCATE, 3, "new", true},
    {"_Znam*", HOOK_ALLOCATE, 3, "new", true},
    {"dallocx", HOOK_RELEASE, 2, NULL, true}, // jemalloc
    {"sdallocx", HOOK_RELEASE, 3, NULL, true},
    {"rallocx", HOOK_REALLOCATE, 3, NULL, true},
    {"mallocx", HOOK_ALLOCATE, 2, NULL, true},
    {"tc_free", HOOK_RELEASE, 1, NULL, true}, // tcmalloc
    {"tc_free_sized", HOOK_RELEASE, 2, NULL, true},
    {"tc_realloc", HOOK_REALLOCATE, 2, NULL, true},
    {"mi_free", HOOK_RELEASE, 1, NULL, true}, // mimalloc
    {"mi_free_size", HOOK_RELEASE, 2, NULL, true},
    {"mi_free_aligned", HOOK_RELEASE, 2, NULL, true},
    {"mi_free_size_aligned", HOOK_RELEASE, 3, NULL, true},
    {"mi_realloc", HOOK_REALLOCATE, 2, NULL, true},
};

typedef struct {
    hook hook;
    const known_function *known;
    hook_kind kind;
    uintptr_t handler;
    detour_function code;
    const char *library;
    patch patch;
    bool is_ready, is_in;
} function;

static struct {
    bool has_too_many;
    size_t library_count, count;
    struct {
        uintptr_t start, end;
    } texts[MAX_LIBRARIES];
    function functions[MAX_FUNCTIONS];
    char unhooked[256];
} all;

#define FOR_EACH_FUNCTION(f) for (function *f = all.functions; f < all.functions + all.count; f++)

typedef struct {
    const char *name;
    bool is_libc, has_malloc;
} library_visit;

static bool releases(hook_kind kind)
{
    return kind <= HOOK_REMAP;
}

// An operator with any others is a placement one, which may do anything.
static bool are_standard_parameters(const char *mangled)
{
    static const char *const in_order[] = {"m", "St11align_val_t", "RKSt9nothrow_t"};
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++)
        mangled += str_starts_with(mangled, in_order[i]) ? strlen(in_order[i]) : 0;
    return !*mangled;
}

static const known_function *find_known(const char *symbol)
{
    for (const known_function *k = known; k < known + sizeof known / sizeof *known; k++) {
        size_t length = strcspn(k->symbol, "*");
        if (strncmp(symbol, k->symbol, length) == 0 &&
            (k->symbol[length] ? are_standard_parameters(symbol + length) : !symbol[length]))
            return k;
    }
    return NULL;
}

static function *find_function(uintptr_t start)
{
    FOR_EACH_FUNCTION(f)
    if (start && f->code.start == start)
        return f;
    return NULL;
}

static void find_malloc(const elf_function *found, void *context)
{
    library_visit *library = context;
    if (strcmp(found->name, "malloc") != 0)
        return;
    all.has_too_many |= all.library_count == MAX_LIBRARIES;
    if (all.has_too_many)
        return;
    library->has_malloc = true;
    all.texts[all.library_count].start = found->text_start;
    all.texts[all.library_count].end = found->text_end;
}

// Of a function's names, the first in the table gives its kind.
static void add_function(const elf_function *found, void *context)
{
    const library_visit *library = context;
    const known_function *k = find_known(found->name);
    if (!k || (k->is_not_for_libc && library->is_libc))
        return;
    function *f = find_function(found->start);
    if (f && f->known <= k)
        return;
    if (!f && all.count == MAX_FUNCTIONS) {
        all.has_too_many = true;
        return;
    }
    f = f ? f : &all.functions[all.count++];
    *f = (function){.hook.name = k->name ? k->name : k->symbol,
                    .known = k,
                    .kind = k->kind,
                    .code = {found->start, found->end, found->text_start, found->text_end,
                             k->arguments, releases(k->kind),
                             .may_throw = str_starts_with(k->symbol, "_Zn")},
                    .library = library->name};
    if (library->is_libc && strcmp(found->name, "malloc") == 0)
        f->kind = HOOK_LIBC_MALLOC;
}

static int visit_library(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size, (void)unused;
    const char *slash = strrchr(info->dlpi_name, '/');
    library_visit library = {slash ? slash + 1 : "the program",
                             .is_libc = elf_library_holds(info, (uintptr_t)&getauxval)};
    elf_functions_visit(info, find_malloc, &library);
    if (library.has_malloc) {
        all.library_count++;
        elf_functions_visit(info, add_function, &library);
    }
    return library.is_libc;
}

static bool prepare_function(function *f)
{
    f->handler = f->handler ? f->handler : hooks_handler(f->kind, &f->hook);
    f->is_ready =
        f->handler && f->code.start && patch_prepare(&f->patch, &f->code, f->handler, &f->hook);
    f->hook.original = f->patch.plan.original;
    return f->is_ready;
}

// As a sized `delete` does.
static bool jumps_to_its_like(const function *f)
{
    const function *target = f->code.start ? find_function(detour_jump_target(&f->code)) : NULL;
    return target && target != f && target->kind == f->kind;
}

static void note_unhooked(const function *f)
{
    char name[128];
    (void)snprintf(name, sizeof name, "%s in %s", f->hook.name, f->library);
    size_t length = strlen(all.unhooked);
    if (!strstr(all.unhooked, name))
        (void)snprintf(all.unhooked + length, sizeof all.unhooked - length, "%s%s",
                       length ? ", " : "", name);
}

static bool fail_to_patch(const function *f, int number, agent_error *error)
{
    if (number == EBUSY)
        return agent_fail(
            error,
            "nativemem cannot hook %s in %.100s, because another tool has changed it\n"
            "stop that tool, or leave nativemem out",
            f->hook.name, f->library);
    return agent_fail(error,
                      "nativemem cannot write to the code of %.100s: %s\n"
                      "let the program make its code writable (SELinux's execmod, systemd's "
                      "MemoryDenyWriteExecute), or leave nativemem out",
                      f->library, strerror(number));
}

// One that could not be hooked is tried again, for a breakpoint may have been taken out.
bool allocators_prepare(agent_error *error)
{
    if (!all.library_count)
        dl_iterate_phdr(visit_library, NULL);
    if (!all.count || all.has_too_many)
        return agent_fail(error, "nativemem found %s in the program\nleave nativemem out",
                          all.count ? "too many allocators" : "no malloc");
    all.unhooked[0] = '\0';
    FOR_EACH_FUNCTION(f)
    {
        if (!f->is_ready && jumps_to_its_like(f))
            continue;
        if (f->is_ready || prepare_function(f)) {
            int number = patch_try(&f->patch);
            if (number)
                return fail_to_patch(f, number, error);
        } else if (releases(f->kind)) {
            return agent_fail(error,
                              "nativemem cannot safely hook %s in %.100s, so freed memory would "
                              "look like a leak\nremove any breakpoint or probe from it, end any "
                              "other recording of nativemem, or leave nativemem out",
                              f->hook.name, f->library);
        } else {
            note_unhooked(f);
        }
    }
    return true;
}

// So that a CPU sample in it has a name.
static void add_stub_to_index(const function *f)
{
    code_entry *entry = code_entry_new(CODE_STUB, f->patch.stub, DETOUR_STUB_SIZE, 0);
    if (entry) {
        entry->is_hook = true;
        code_index_add(entry);
    }
}

bool allocators_hook(agent_error *error)
{
    FOR_EACH_FUNCTION(f)
    {
        int number = f->is_ready ? patch_apply(&f->patch) : 0;
        f->is_in = f->is_ready && !number;
        if (f->is_in)
            add_stub_to_index(f);
        if (number) {
            allocators_unhook();
            return fail_to_patch(f, number, error);
        }
    }
    return true;
}

bool allocators_are_hooked(void)
{
    FOR_EACH_FUNCTION(f)
    if (f->is_in && !patch_is_applied(&f->patch))
        return false;
    return true;
}

void allocators_unhook(void)
{
    FOR_EACH_FUNCTION(f)
    {
        if (f->is_in)
            patch_remove(&f->patch);
        f->is_in = false;
    }
}

const char *allocators_unhooked_names(void)
{
    return all.unhooked;
}

bool allocators_hold(uintptr_t address)
{
    for (size_t i = 0; i < all.library_count; i++)
        if (address >= all.texts[i].start && address < all.texts[i].end)
            return true;
    return false;
}
