// The registry of threads. threads_find runs in signal handlers; all else takes one lock.
#include "agent/sampling/threads.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/host/process.h"
#include "agent/sampling/arena.h"
#include "util/redaction.h"
#include "util/utf8.h"

#include <pthread.h>
#include <string.h>

// A thread's slot is anywhere in a window that starts at its hash. A search reads the whole window
// and never stops at an empty slot, so removal needs no tombstone.
enum {
    SLOT_BITS = 15,
    SLOTS = 1 << SLOT_BITS,
    WINDOW = 64
};

// Listing takes under a microsecond a thread, so these hold it to 1% of a core, and to far less
// while the number of threads stays the same.
#define LISTING_DELAY_PER_THREAD (100 * OS_MICROSECOND)
#define STEADY_LISTING_DELAY_PER_THREAD (2 * OS_MILLISECOND)

typedef struct entry {
    agent_thread thread; // tid 0 while the entry is free
    struct entry *next_free;
    bool exited; // its `removed` hook has run
    bool listed; // seen by the scan in progress
    bool has_managed_name, name_is_written;
    char name[THREAD_NAME_SIZE];
} entry;

typedef struct {
    char *elements;
    size_t element_size;
} thread_array;

typedef struct {
    _Atomic uint64_t slots[SLOTS];            // a tid over the index of its entry
    _Atomic uint64_t flags[THREADS_MAX / 64]; // a bit for each entry
    thread_hooks hooks;
    thread_array arrays[RECORDING_EVENT_COUNT];
    size_t array_count;
    size_t used, count; // entries ever handed out, and those in use now
    entry *free;
    bool overflowed, stopped;
    atomic_bool needs_update; // since the last update: a thread has ended, or was first sampled
    uint64_t next_listing, next_steady_listing;
    entry entries[THREADS_MAX];
    bool knows_command_line; // or else no name is written, since any may quote an argument
    char command_line[PROCESS_COMMAND_LINE_SIZE];
} thread_registry;

static thread_registry *registry;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t exit_key;
static bool has_exit_key;

// The slot in the window of `tid` that holds `wanted`: the same tid, or 0 for an empty one.
// `word` gets what it held, for another thread may have it by the time that this returns.
static _Atomic uint64_t *find_slot(uint32_t tid, uint32_t wanted, uint64_t *word)
{
    uint32_t first = tid * 0x9E3779B1u >> (32 - SLOT_BITS);
    for (uint32_t i = 0; i < WINDOW; i++) {
        _Atomic uint64_t *slot = &registry->slots[(first + i) % SLOTS];
        *word = atomic_load(slot);
        if (*word >> 32 == wanted)
            return slot;
    }
    return NULL;
}

static entry *find(uint32_t tid)
{
    uint64_t word;
    return tid && find_slot(tid, tid, &word) ? &registry->entries[(uint32_t)word] : NULL;
}

agent_thread *threads_find(uint32_t tid)
{
    entry *e = find(tid);
    return e ? &e->thread : NULL;
}

void threads_mark_sampled(agent_thread *thread)
{
    if (atomic_load_explicit(&thread->sampled, memory_order_relaxed))
        return;
    atomic_store(&thread->sampled, true);
    atomic_store(&registry->needs_update, true);
}

size_t threads_index(const agent_thread *thread)
{
    return (size_t)((const entry *)thread - registry->entries);
}

void threads_add_array(void *elements, size_t element_size)
{
    registry->arrays[registry->array_count++] = (thread_array){elements, element_size};
}

void threads_flag(agent_thread *thread)
{
    size_t index = threads_index(thread);
    atomic_fetch_or(&registry->flags[index / 64], UINT64_C(1) << index % 64);
}

static entry *add(uint32_t tid, bool is_managed)
{
    uint64_t word;
    _Atomic uint64_t *slot = find_slot(tid, 0, &word);
    if (!slot || registry->count == THREADS_MAX) {
        registry->overflowed = true;
        return NULL;
    }
    entry *e = registry->free ? registry->free : &registry->entries[registry->used++];
    registry->free = e->next_free;
    registry->count++;
    size_t index = threads_index(&e->thread);
    memset(e, 0, sizeof *e);
    for (const thread_array *a = registry->arrays; a < registry->arrays + registry->array_count;
         a++)
        memset(a->elements + index * a->element_size, 0, a->element_size);
    e->thread.tid = tid;
    e->thread.is_managed = is_managed;
    atomic_store(slot, (uint64_t)tid << 32 | index);
    registry->hooks.added(&e->thread);
    return e;
}

static void mark_exited(entry *e)
{
    if (!e->exited)
        registry->hooks.removed(&e->thread);
    e->exited = true;
    atomic_store(&registry->needs_update, true);
}

// Only for a thread that is gone: until then, its signal handler may be using the entry.
static void release(entry *e)
{
    uint64_t word;
    atomic_store(find_slot(e->thread.tid, e->thread.tid, &word), 0);
    e->thread.tid = 0;
    e->next_free = registry->free;
    registry->free = e;
    registry->count--;
}

static void set_name(entry *e, const char *name)
{
    char cut[sizeof e->name] = "";
    memcpy(cut, name, utf8_whole_length(name, sizeof cut - 1));
    if (strcmp(e->name, cut) != 0)
        e->name_is_written = false;
    memcpy(e->name, cut, sizeof cut);
}

static void read_os_name(entry *e)
{
    char name[THREAD_NAME_SIZE];
    if (!e->has_managed_name && thread_list_name(e->thread.tid, name, sizeof name))
        set_name(e, name);
}

static void on_thread_exit(void *unused)
{
    (void)unused;
    if (!gate_enter())
        return;
    pthread_mutex_lock(&lock);
    entry *e = find(os_thread_id());
    if (e) {
        mark_exited(e);
        read_os_name(e);
    }
    pthread_mutex_unlock(&lock);
    gate_leave();
}

bool threads_start(thread_hooks hooks)
{
    // The key is never deleted: threads hold it from one recording to the next.
    if (!has_exit_key)
        has_exit_key = pthread_key_create(&exit_key, on_thread_exit) == 0;
    registry = arena_alloc(sizeof *registry);
    if (!registry)
        return false;
    registry->hooks = hooks;
    registry->knows_command_line =
        process_read_command_line(registry->command_line, sizeof registry->command_line);
    return true;
}

void threads_add_current(void)
{
    uint32_t tid = os_thread_id();
    if (has_exit_key)
        pthread_setspecific(exit_key, &exit_key);

    pthread_mutex_lock(&lock);
    bool is_late = registry->stopped; // still inside the gate: nothing would stop its clocks
    entry *e = find(tid);
    if (e && e->exited) { // its id has been reused
        release(e);
        e = NULL;
    }
    if (!e && !is_late) {
        add(tid, true);
    } else if (e && !e->thread.is_managed) { // it was listed first, and may need another signal
        registry->hooks.removed(&e->thread);
        e->thread.is_managed = true;
        registry->hooks.added(&e->thread);
    }
    pthread_mutex_unlock(&lock);
}

void threads_rename(uint32_t tid, const char *name)
{
    pthread_mutex_lock(&lock);
    entry *e = find(tid);
    if (e) {
        e->has_managed_name = *name != '\0';
        set_name(e, name);
    }
    pthread_mutex_unlock(&lock);
}

static void on_listed(uint32_t tid)
{
    pthread_mutex_lock(&lock);
    entry *e = find(tid);
    // The id is checked, because /proc may be that of another PID namespace.
    if (!e && os_thread_exists(tid))
        e = add(tid, false);
    if (e)
        e->listed = true;
    pthread_mutex_unlock(&lock);
}

// Brings one entry up to date. Returns whether its name, copied to `name`, should be written.
static bool update_entry(entry *e, bool after_listing, bool is_full, char name[THREAD_NAME_SIZE])
{
    bool may_be_gone = e->exited || (after_listing && !e->listed);
    bool gone = may_be_gone && !os_thread_exists(e->thread.tid);
    e->listed = false;

    bool due = atomic_load(&e->thread.sampled) && (is_full || gone || !e->name[0]);
    if (due) {
        atomic_store(&e->thread.sampled, false);
        if (!gone)
            read_os_name(e);
        due = e->name[0] && !e->name_is_written;
        e->name_is_written = true;
        memcpy(name, e->name, THREAD_NAME_SIZE);
    }
    if (gone) {
        mark_exited(e);
        release(e);
    }
    return due;
}

static void write_name(recording_writer *writer, uint32_t tid, const char *name)
{
    if (!registry->knows_command_line)
        return;
    bool is_hidden[THREAD_NAME_SIZE] = {0};
    char redacted[REDACTION_SIZE(THREAD_NAME_SIZE)];
    redaction_mark(registry->command_line, REDACTION_THREAD_NAME, name, is_hidden);
    recording_write(writer, &(recording_thread){
                                .tid = tid, .name = redaction_write(name, is_hidden, redacted)});
}

// The lock is never held over a write: new threads would wait for the disk.
static void update_entries(recording_writer *writer, bool after_listing, bool is_full)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < registry->used; i++) {
        char name[THREAD_NAME_SIZE];
        uint32_t tid = registry->entries[i].thread.tid;
        if (tid && update_entry(&registry->entries[i], after_listing, is_full, name)) {
            pthread_mutex_unlock(&lock);
            write_name(writer, tid, name);
            pthread_mutex_lock(&lock);
        }
    }
    pthread_mutex_unlock(&lock);
}

void threads_scan(recording_writer *writer, bool is_full)
{
    pthread_mutex_lock(&lock);
    size_t count = registry->count;
    pthread_mutex_unlock(&lock);

    uint64_t now = os_monotonic_time();
    bool listing =
        now >= registry->next_listing &&
        ((is_full && now >= registry->next_steady_listing) || thread_list_count() != count);
    if (listing) {
        thread_list_visit(on_listed);
        registry->next_listing = now + count * LISTING_DELAY_PER_THREAD;
        registry->next_steady_listing = now + count * STEADY_LISTING_DELAY_PER_THREAD;
    }
    if (atomic_exchange(&registry->needs_update, false) || listing || is_full)
        update_entries(writer, listing, is_full);
}

static void visit_if_alive(entry *e, thread_visitor *visit)
{
    if (e && e->thread.tid && !e->exited)
        visit(&e->thread);
}

void threads_visit(thread_visitor *visit)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < registry->used; i++)
        visit_if_alive(&registry->entries[i], visit);
    pthread_mutex_unlock(&lock);
}

void threads_visit_one(uint32_t tid, thread_visitor *visit)
{
    pthread_mutex_lock(&lock);
    visit_if_alive(find(tid), visit);
    pthread_mutex_unlock(&lock);
}

void threads_visit_flagged(thread_visitor *visit)
{
    pthread_mutex_lock(&lock);
    for (size_t first = 0; first < registry->used; first += 64) {
        for (uint64_t bits = atomic_exchange(&registry->flags[first / 64], 0); bits;
             bits &= bits - 1)
            visit_if_alive(&registry->entries[first + (size_t)__builtin_ctzll(bits)], visit);
    }
    pthread_mutex_unlock(&lock);
}

void threads_repeat_names(void)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < registry->used; i++)
        registry->entries[i].name_is_written = false;
    pthread_mutex_unlock(&lock);
}

void threads_stop(recording_writer *writer)
{
    pthread_mutex_lock(&lock);
    registry->stopped = true;
    for (entry *e = registry->entries; e < registry->entries + registry->used; e++)
        if (e->thread.tid)
            mark_exited(e);
    pthread_mutex_unlock(&lock);
    update_entries(writer, false, true);
    if (registry->overflowed) {
        _Static_assert(THREADS_MAX == 16384, "the note gives the limit");
        const char *text = "threads beyond the first 16384 at a time were not sampled";
        recording_write(writer, &(recording_note){.text = text});
    }
}
