// Decides quickly that a call is not sampled, and passes those that are to capture.h.
//
// One allocator function may call another, as realloc calls malloc, and malloc mmap. Only the
// outermost may be sampled, so it marks its thread while it runs.
#include "agent/nativemem/hooks.h"

#include "agent/nativemem/blocks.h"
#include "agent/nativemem/capture.h"
#include "agent/nativemem/mapping_log.h"
#include "agent/nativemem/sampler.h"
#include "agent/unwind/memory.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    THREAD_BITS = 12,
    MAP_HANDLERS = 3,       // for libc's, and another library's mmap and mmap64
    MAX_NESTING = 8 * 1024, // bytes of stack between an allocator function and one that it calls
};

typedef uintptr_t word;
typedef word function(word a, word b, word c, word d, word e);
typedef word map_function(word a, word b, word c, word d, word e, word f);

// Found by a hash of the thread pointer. Two threads may share one: they then draw from one
// sequence, which is as fair, and the worker drops a nested sample by its stack.
typedef struct {
    _Alignas(64) _Atomic uint64_t random;
    _Atomic uintptr_t outermost; // the stack pointer at that call, or 0
} thread_state;

// Who called the hooked function.
typedef struct {
    uintptr_t address, sp;
} call;

#define THIS_CALL ((call){(uintptr_t)__builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa()})
#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))
#define LOAD(object) atomic_load_explicit(&(object), memory_order_relaxed)
#define STORE(object, value) atomic_store_explicit(&(object), value, memory_order_relaxed)

static thread_state threads[1 << THREAD_BITS];
static const hook *map_hooks[MAP_HANDLERS];
static uintptr_t page_size;

INLINE thread_state *own_state(void)
{
    return &threads[hash_to_bits(memory_thread_pointer(), THREAD_BITS)];
}

INLINE uint64_t draw(thread_state *t)
{
    uint64_t random = sampler_next(LOAD(t->random), (uintptr_t)t);
    STORE(t->random, random);
    return random;
}

INLINE bool is_nested(thread_state *t, call from)
{
    return LOAD(t->outermost) - from.sp - 1 < MAX_NESTING;
}

INLINE word call_original(const hook *h, word a, word b, word c, word d, word e)
{
    return ((function *)h->original)(a, b, c, d, e);
}

// The depth of the stack tells apart the callers of a wrapper, such as NativeMemory.Alloc.
INLINE uint64_t weigh(uint64_t random, uint64_t size, call from)
{
    return sampler_weigh(random, size, from.address + ((memory_thread_pointer() - from.sp) << 24));
}

OUT_OF_LINE void capture_block(const hook *h, word block, word size, uint64_t bytes, call from)
{
    allocation made = {ALLOCATION_BLOCK, h->name, block, size, from.address, .caller_sp = from.sp};
    capture_allocation(&made, bytes);
}

// `result` is where a function that returns an error code puts its block; or 0.
INLINE word allocate(const hook *h, word a, word b, word c, word size, word result, call from)
{
    thread_state *t = own_state();
    if (is_nested(t, from))
        return call_original(h, a, b, c, 0, 0);
    STORE(t->outermost, from.sp);
    word returned = call_original(h, a, b, c, 0, 0);
    STORE(t->outermost, 0);
    uint64_t random = draw(t);
    if (__builtin_expect(sampler_may_choose(random, size), 0)) {
        word block = !result ? returned : (int)returned == 0 ? *(const word *)result : 0;
        uint64_t bytes = block ? weigh(random, size, from) : 0;
        if (bytes)
            capture_block(h, block, size, bytes, from);
    }
    return returned;
}

// 0 if it overflows, for the call then fails.
INLINE word product(word count, word size)
{
    word bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? 0 : bytes;
}

static word on_allocate(word a, word b, word c, word d, word e, const hook *h)
{
    (void)d, (void)e;
    return allocate(h, a, b, c, a, 0, THIS_CALL);
}

static word on_allocate_array(word a, word b, word c, word d, word e, const hook *h)
{
    (void)d, (void)e;
    return allocate(h, a, b, c, product(a, b), 0, THIS_CALL);
}

static word on_allocate_aligned(word a, word b, word c, word d, word e, const hook *h)
{
    (void)d, (void)e;
    return allocate(h, a, b, c, b, 0, THIS_CALL);
}

static word on_allocate_indirect(word a, word b, word c, word d, word e, const hook *h)
{
    (void)d, (void)e;
    return allocate(h, a, b, c, c, a, THIS_CALL);
}

OUT_OF_LINE word sample_libc_malloc(word size, uint64_t random, call from, const hook *h)
{
    thread_state *t = own_state();
    uint64_t bytes = is_nested(t, from) ? 0 : weigh(random, size, from);
    if (!bytes)
        return call_original(h, size, 0, 0, 0, 0);
    STORE(t->outermost, from.sp);
    word block = call_original(h, size, 0, 0, 0, 0);
    STORE(t->outermost, 0);
    if (block)
        capture_block(h, block, size, bytes, from);
    return block;
}

// The commonest call needs no mark, so unless it may be sampled it is passed on by a jump. The
// worker drops the mappings that it makes.
static word on_libc_malloc(word a, word b, word c, word d, word e, const hook *h)
{
    (void)b, (void)c, (void)d, (void)e;
    uint64_t random = draw(own_state());
    if (__builtin_expect(sampler_may_choose(random, a), 0))
        return sample_libc_malloc(a, random, THIS_CALL, h);
    return ((word(*)(word))h->original)(a);
}

// A block leaves the table first, since another thread may get its address at once.
OUT_OF_LINE word release_sampled(word a, word b, word c, word d, word e, const hook *h)
{
    blocks_take(a);
    return call_original(h, a, b, c, d, e);
}

static word on_release(word a, word b, word c, word d, word e, const hook *h)
{
    if (__builtin_expect(blocks_may_hold(a), 0))
        return release_sampled(a, b, c, d, e, h);
    return call_original(h, a, b, c, d, e);
}

INLINE word reallocate(const hook *h, word a, word b, word c, word size, bool frees, call from)
{
    block_id old = blocks_may_hold(a) ? blocks_take(a) : 0;
    word block = allocate(h, a, b, c, size, 0, from);
    if (!block && !frees)
        blocks_put_back(old);
    return block;
}

static word on_reallocate(word a, word b, word c, word d, word e, const hook *h)
{
    (void)d, (void)e;
    return reallocate(h, a, b, c, b, !b, THIS_CALL);
}

static word on_reallocate_array(word a, word b, word c, word d, word e, const hook *h)
{
    (void)d, (void)e;
    return reallocate(h, a, b, c, product(b, c), !b || !c, THIS_CALL);
}

static word whole_pages(word size)
{
    return (size + page_size - 1) & -page_size;
}

static void log_as_gone(word start, word end)
{
    if (start % page_size == 0 && start < end &&
        mapping_log_is_filling(mapping_log_add(start, end, false)))
        capture_wake_worker();
}

// Any mapping replaces what was there.
static void log_mapping(const hook *h, allocation made, bool may_sample)
{
    thread_state *t = own_state();
    call from = {made.caller, made.caller_sp};
    uint64_t bytes = may_sample && !is_nested(t, from) ? weigh(draw(t), made.size, from) : 0;
    made.function = h->name;
    if (bytes)
        capture_allocation(&made, bytes);
    if (!made.id)
        log_as_gone(made.start, made.start + made.size);
}

// Another library's function may call libc's. The later sample of the two then replaces the other.
static word map(const hook *h, word address, word size, word protection, word flags, word fd,
                word offset, call from)
{
    word start = ((map_function *)h->original)(address, size, protection, flags, fd, offset);
    bool is_reserved = (int)protection == PROT_NONE || flags & MAP_NORESERVE;
    if (start != (word)MAP_FAILED)
        log_mapping(h,
                    (allocation){is_reserved ? ALLOCATION_RESERVATION : ALLOCATION_MAPPING,
                                 .start = start, whole_pages(size), from.address, from.sp},
                    flags & MAP_ANONYMOUS && !(protection & PROT_EXEC));
    return start;
}

#define DEFINE_ON_MAP(index)                                                   \
    static word on_map_##index(word a, word b, word c, word d, word e, word f) \
    {                                                                          \
        return map(map_hooks[index], a, b, c, d, e, f, THIS_CALL);             \
    }

DEFINE_ON_MAP(0)
DEFINE_ON_MAP(1)
DEFINE_ON_MAP(2)

static word on_unmap(word start, word size, word c, word d, word e, const hook *h)
{
    log_as_gone(start, start + whole_pages(size));
    return call_original(h, start, size, c, d, e);
}

// The call does not say what kind of mapping it is given, so the result is taken as a reservation:
// only its touched, anonymous pages count.
static word on_remap(word old, word old_size, word size, word flags, word to, const hook *h)
{
    log_as_gone(flags & MREMAP_MAYMOVE ? old : old + whole_pages(size),
                old + whole_pages(old_size));
    word start = call_original(h, old, old_size, size, flags, to);
    call from = THIS_CALL;
    if (start != (word)MAP_FAILED)
        log_mapping(h,
                    (allocation){ALLOCATION_RESERVATION, .start = start, whole_pages(size),
                                 from.address, from.sp},
                    true);
    return start;
}

uintptr_t hooks_handler(hook_kind kind, const hook *h)
{
    static word (*const handlers[])(word, word, word, word, word, const hook *) = {
        [HOOK_RELEASE] = on_release,
        [HOOK_REALLOCATE] = on_reallocate,
        [HOOK_REALLOCATE_ARRAY] = on_reallocate_array,
        [HOOK_UNMAP] = on_unmap,
        [HOOK_REMAP] = on_remap,
        [HOOK_LIBC_MALLOC] = on_libc_malloc,
        [HOOK_ALLOCATE] = on_allocate,
        [HOOK_ALLOCATE_ARRAY] = on_allocate_array,
        [HOOK_ALLOCATE_ALIGNED] = on_allocate_aligned,
        [HOOK_ALLOCATE_INDIRECT] = on_allocate_indirect,
    };
    static map_function *const map_handlers[MAP_HANDLERS] = {on_map_0, on_map_1, on_map_2};
    static size_t used;
    page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
    if (kind != HOOK_MAP)
        return (uintptr_t)handlers[kind];
    if (used == MAP_HANDLERS)
        return 0;
    map_hooks[used] = h;
    return (uintptr_t)map_handlers[used++];
}
