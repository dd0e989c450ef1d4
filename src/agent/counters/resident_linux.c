// Asks /proc/self/pagemap, in pieces so short that a thread which maps memory hardly waits.
// /proc/self/smaps would keep it waiting for a whole mapping, and mincore is not in systemd's usual
// seccomp filter. A page that has only been read is the kernel's page of zeroes, and is not
// counted.
#include "agent/counters/resident.h"

#include "agent/base/descriptor.h"
#include "agent/code/mappings.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/syscall.h>

#define ENTRY_PRESENT (UINT64_C(1) << 63)
#define ENTRY_OF_FILE (UINT64_C(1) << 61)
#define ENTRY_EXCLUSIVE (UINT64_C(1) << 56)
#define PAGEMAP_SCAN_REQUEST 0xc0606610ul

enum {
    ENTRIES_AT_ONCE = 4096,
    RUNS_AT_ONCE = 256,
    PAGES_AT_ONCE = 16384,
    SCAN_PRESENT = 1 << 3,
    SCAN_ZERO_PAGE = 1 << 5,
    LARGEST_PAGE = 1 << 16,
    // Without the scan, a resident page takes about as long as so many that are not.
    ABSENT_PAGES_PER_PRESENT = 16,
    BYTES_PER_READ = 2 << 20,    // of absent pages, that take as long as a call
    MIN_LARGE_RANGE = 256 << 20, // below it, the libraries alone may take longer
};

// The kernel's pm_scan_arg and page_region, which older headers lack.
typedef struct {
    uint64_t size, flags, start, end, walk_end, runs, run_capacity, max_pages;
    uint64_t inverted, required, any_of, returned;
} scan_request;

typedef struct {
    uint64_t start, end, categories;
} page_run;

static uintptr_t page_size(void)
{
    return (uintptr_t)sysconf(_SC_PAGESIZE);
}

// Returns how far it came, which is `start` if it failed.
static uintptr_t scan_some(resident_counter *c, uintptr_t start, uintptr_t end)
{
    page_run runs[RUNS_AT_ONCE];
    scan_request request = {.size = sizeof request,
                            .start = start,
                            .end = end,
                            .runs = (uintptr_t)runs,
                            .run_capacity = RUNS_AT_ONCE,
                            .max_pages = PAGES_AT_ONCE,
                            .inverted = SCAN_ZERO_PAGE,
                            .required = SCAN_PRESENT | SCAN_ZERO_PAGE,
                            .returned = SCAN_PRESENT};
    long count =
        descriptor_is_ours(c->fd) ? syscall(SYS_ioctl, c->fd, PAGEMAP_SCAN_REQUEST, &request) : -1;
    for (long i = 0; i < count; i++)
        c->bytes += runs[i].end - runs[i].start; // NOLINT(clang-analyzer-core.*): the kernel's
    return count < 0 ? start : request.walk_end;
}

static uintptr_t read_some(resident_counter *c, uintptr_t start, uintptr_t end)
{
    uint64_t entries[ENTRIES_AT_ONCE];
    size_t page = page_size(), count = (end - start) / page;
    ssize_t size =
        pread(c->fd, entries, count < ENTRIES_AT_ONCE ? count * sizeof *entries : sizeof entries,
              (off_t)(start / page * sizeof *entries));
    count = size > 0 ? (size_t)size / sizeof *entries : 0;
    for (size_t i = 0; i < count; i++)
        c->bytes += (entries[i] & (c->wanted_bits | ENTRY_OF_FILE)) == c->wanted_bits ? page : 0;
    return start + count * page;
}

void resident_add(resident_counter *c, uintptr_t start, uintptr_t end)
{
    uintptr_t mask = page_size() - 1;
    end = (end + mask) & ~mask;
    for (uintptr_t at = start & ~mask; at < end && !c->has_failed;) {
        uintptr_t next = (c->can_scan ? scan_some : read_some)(c, at, end);
        c->has_failed = next <= at;
        at = next;
    }
}

typedef struct {
    resident_counter *counter;
    uintptr_t start, end;
    bool has_mapping;
} sparse_range;

static void add_mapping(const mapping *m, void *context)
{
    sparse_range *range = context;
    if (m->end <= range->start || m->start >= range->end)
        return;
    range->has_mapping = true;
    resident_add(range->counter, m->start > range->start ? m->start : range->start,
                 m->end < range->end ? m->end : range->end);
}

void resident_add_sparse(resident_counter *c, uintptr_t start, uintptr_t end)
{
    sparse_range range = {c, start, end, .has_mapping = c->can_scan};
    if (c->can_scan)
        resident_add(c, start, end);
    else if (!c->has_failed)
        mappings_visit(add_mapping, &range);
    c->has_failed |= !range.has_mapping;
}

typedef struct {
    resident_counter *counter; // NULL to take only the sizes
    uintptr_t start, end;
    uint64_t inside, outside;
} range_division;

static void add_part_outside(range_division *division, uintptr_t start, uintptr_t end)
{
    if (start >= end)
        return;
    division->outside += end - start + BYTES_PER_READ;
    if (division->counter)
        resident_add(division->counter, start, end);
}

static void divide_mapping(const mapping *m, void *context)
{
    range_division *division = context;
    if (m->is_shared || (intptr_t)m->start < 0) // the page map ends before [vsyscall]
        return;
    uintptr_t low = m->start > division->start ? m->start : division->start;
    uintptr_t high = m->end < division->end ? m->end : division->end;
    division->inside += low < high ? high - low : 0;
    add_part_outside(division, m->start, low < m->end ? low : m->end);
    add_part_outside(division, high > m->start ? high : m->start, m->end);
}

bool resident_is_quicker_outside(const resident_counter *c, uintptr_t start, uintptr_t end,
                                 uint64_t anonymous)
{
    range_division division = {.start = start, .end = end};
    if (!c->can_scan && anonymous >= MIN_LARGE_RANGE)
        mappings_visit(divide_mapping, &division);
    uint64_t inside = division.inside < anonymous ? division.inside : anonymous;
    return anonymous - inside + division.outside / ABSENT_PAGES_PER_PRESENT < inside;
}

void resident_add_outside(resident_counter *c, uintptr_t start, uintptr_t end)
{
    range_division division = {c, start, .end = end};
    mappings_visit(divide_mapping, &division);
    c->has_failed |= !division.outside;
}

// A page that is written once, and so stays shared for as long as the child of a fork lives.
static uintptr_t find_test_page(void)
{
    static atomic_char room[2 * LARGEST_PAGE];
    atomic_char *page = room + -(uintptr_t)room % LARGEST_PAGE;
    if (!*page)
        *page = 1;
    return (uintptr_t)page;
}

// An entry tells the page of zeroes from the process's own only by its being shared. While all
// pages are shared, or before Linux 4.2, which does not say, that test is left out.
resident_counter resident_open(bool may_scan)
{
    resident_counter c = {descriptor_mark(open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC)),
                          .wanted_bits = ENTRY_PRESENT | ENTRY_EXCLUSIVE};
    uintptr_t page = find_test_page();
    c.can_scan = may_scan && scan_some(&c, page, page + page_size()) > page;
    if (!c.can_scan)
        resident_add(&c, page, page + 1);
    if (!c.bytes)
        c.wanted_bits = ENTRY_PRESENT;
    c.bytes = 0;
    return c;
}

bool resident_close(resident_counter *c)
{
    bool is_complete = !c->has_failed && descriptor_is_ours(c->fd);
    descriptor_close(c->fd);
    return is_complete;
}
