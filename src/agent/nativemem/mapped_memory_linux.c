// Reads /proc/self/maps, which also shows what was unmapped by a bare system call, and
// /proc/self/pagemap. A sandbox may kill for mincore, but not for reading a file.
#include "agent/nativemem/mapped_memory.h"

#include "agent/code/mappings.h"
#include "agent/sampling/sample_losses.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    MAX_AREAS = 8192,
    PAGES_PER_READ = 4096,
    MAX_PAGES_READ = 16 << 20, // for one survey: 64 GB
};

// In pagemap. A page that has only been read is present, but is the kernel's shared page of zeroes.
#define IS_EXCLUSIVE (UINT64_C(1) << 56)
#define IS_SWAPPED (UINT64_C(1) << 62)

// Of the last survey: the private anonymous areas that overlap a range, in rising order.
static struct {
    size_t count, pages_left;
    bool has_counted_loss;
    struct {
        uintptr_t start, end;
    } areas[MAX_AREAS];
} survey;

static void count_losses(uint64_t count)
{
    samples_count_loss(RECORDING_EVENT_NATIVEMEM, LOSS_TOO_MANY_MAPPINGS, count);
}

void mapped_memory_update(mapped_ranges *set)
{
    if (mapping_log_has_overflowed()) { // any of them may have been unmapped
        mapping_log_skip_all();
        count_losses(set->count);
        set->count = 0;
    }
    mapping_change change;
    for (size_t i = 0; i < MAPPING_LOG_SIZE && mapping_log_read(&change); i++)
        count_losses(!mapped_ranges_apply(set, change));
}

static uintptr_t later(uintptr_t a, uintptr_t b)
{
    return a > b ? a : b;
}

static uintptr_t earlier(uintptr_t a, uintptr_t b)
{
    return a < b ? a : b;
}

static void visit_area(const mapping *m, void *context)
{
    mapped_ranges *set = context;
    mapped_range *first = set->ranges + mapped_ranges_after(set, m->start), *r = first;
    for (; r < set->ranges + set->count && r->start < m->end; r++)
        r->bytes += earlier(r->end, m->end) - later(r->start, m->start);
    if (r > first && m->is_anonymous_data && survey.count < MAX_AREAS) {
        survey.areas[survey.count].start = m->start;
        survey.areas[survey.count++].end = m->end;
    }
}

void mapped_memory_survey(mapped_ranges *set)
{
    survey.count = 0;
    survey.pages_left = MAX_PAGES_READ;
    survey.has_counted_loss = false;
    for (size_t i = 0; i < set->count; i++)
        set->ranges[i].bytes = 0;
    if (set->count)
        mappings_visit(visit_area, set);
}

// False if the pages cannot all be read.
static bool add_touched(int pagemap, uintptr_t start, uintptr_t end, uint64_t *bytes)
{
    uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
    uint64_t pages[PAGES_PER_READ];
    for (uintptr_t page = start / page_size; page < end / page_size;) {
        size_t count = earlier(earlier(end / page_size - page, PAGES_PER_READ), survey.pages_left);
        size_t size = count * sizeof *pages;
        if (!count || pread(pagemap, pages, size, (off_t)(page * sizeof *pages)) != (ssize_t)size)
            return false;
        for (size_t i = 0; i < count; i++)
            *bytes += pages[i] & (IS_EXCLUSIVE | IS_SWAPPED) ? page_size : 0;
        survey.pages_left -= count;
        page += count;
    }
    return true;
}

static uint64_t touched_bytes(const mapped_range *r)
{
    int pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    uint64_t bytes = 0;
    bool is_read = true;
    for (size_t i = 0; i < survey.count && survey.areas[i].start < r->end; i++)
        is_read &= add_touched(pagemap, later(r->start, survey.areas[i].start),
                               earlier(r->end, survey.areas[i].end), &bytes);
    if (pagemap >= 0)
        close(pagemap);
    count_losses(!is_read && !survey.has_counted_loss);
    survey.has_counted_loss |= !is_read;
    return bytes;
}

uint64_t mapped_memory_size(mapped_ranges *set, mapping_change made, bool is_reserved)
{
    uint64_t bytes = 0;
    for (mapped_range *part = NULL; (part = mapped_ranges_next_part(set, made, part)) != NULL;)
        bytes += is_reserved && part->bytes ? touched_bytes(part) : part->bytes;
    return bytes;
}
