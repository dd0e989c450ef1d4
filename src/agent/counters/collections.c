// Keeps the GC's totals in atomics. Only one thread suspends the runtime at a time.
#include "agent/counters/collections.h"

#include "agent/base/os.h"
#include "agent/heap/epoch.h"

enum {
    NONE = -1,
    OLDEST = 2,
    GENERATIONS
};

static _Atomic uint64_t counts[GENERATIONS];
// Twice the pause time. During a pause it is odd, and lacks twice the present time, so that one
// load gives a total that is true.
static _Atomic uint64_t pauses;
static uint64_t last_pause_time;
static bool has_counts;

typedef struct {
    uint64_t all, gen1, gen2;
} heap_sizes;

// A background collection may begin with a young one, of which the runtime tells only the end. That
// looks like the end of a blocking one, until the background one ends too. The GC's own lock keeps
// these callbacks apart.
static struct {
    atomic_int running; // the generation that began in this pause and has not ended, or NONE
    int unannounced;    // the generation of that young one, if the last full one had it; or NONE
    heap_sizes before;
} seen;

static heap_sizes read_sizes(cameo_scope *s)
{
    cameo_generation_range_list ranges = cameo_get_generation_bounds(s).value;
    heap_sizes sizes = {0};
    for (const cameo_generation_range *r = ranges.items; r < ranges.items + ranges.count; r++) {
        sizes.all += r->length;
        sizes.gen1 += r->generation == CAMEO_GC_GEN_1 ? r->length : 0;
        sizes.gen2 += r->generation == CAMEO_GC_GEN_2 ? r->length : 0;
    }
    return sizes;
}

void collections_reset(bool has_gc_callbacks)
{
    has_counts = has_gc_callbacks;
    for (size_t i = 0; i < GENERATIONS; i++)
        counts[i] = 0;
    pauses = last_pause_time = 0;
    seen.running = seen.unannounced = NONE;
}

void collections_on_suspending(cameo_suspend_reason reason)
{
    if ((reason == CAMEO_SUSPEND_FOR_GC || reason == CAMEO_SUSPEND_FOR_GC_PREP) && pauses % 2 == 0)
        pauses += 1 - 2 * os_monotonic_time();
}

void collections_on_resuming(void)
{
    seen.running = NONE;
    if (pauses % 2)
        pauses += 2 * os_monotonic_time() - 1;
}

void collections_on_started(cameo_scope *s, unsigned generation)
{
    seen.running = generation < OLDEST ? (int)generation : OLDEST;
    counts[seen.running]++;
    if (seen.running == OLDEST) {
        seen.unannounced = NONE;
        seen.before = read_sizes(s);
    }
}

// A collection of generation 0 takes nothing from generation 1, and leaves 2 as it is.
void collections_on_finished(cameo_scope *s)
{
    if (seen.running == OLDEST) {
        heap_sizes after = read_sizes(s);
        seen.unannounced = after.gen1 < seen.before.gen1 || after.gen2 != seen.before.gen2;
    } else if (seen.running == NONE && seen.unannounced != NONE) {
        counts[seen.unannounced]++;
        seen.unannounced = NONE;
    }
    seen.running = NONE;
}

void collections_read_totals(counter_reading *reading)
{
    for (unsigned i = 0; has_counts && i < GENERATIONS; i++)
        counter_set(reading, RECORDING_COUNTER_GEN0_COLLECTIONS + i, counts[i]);
    uint64_t now = os_monotonic_time(), word = pauses;
    int64_t total = (int64_t)(word % 2 ? word + 2 * now - 1 : word) / 2;
    if (total > (int64_t)last_pause_time) // the pause may have begun after `now`
        last_pause_time = (uint64_t)total;
    counter_set(reading, RECORDING_COUNTER_GC_PAUSE_TIME, last_pause_time);
}

void collections_read_heap_size(cameo_scope *s, counter_reading *reading)
{
    uint32_t epoch = heap_epoch();
    if (counts[0] + counts[1] + counts[2] == 0 || !heap_epoch_holds(epoch))
        return;
    uint64_t size = read_sizes(s).all;
    if (size && heap_epoch_holds(epoch))
        counter_set(reading, RECORDING_COUNTER_HEAP_SIZE, size);
}
