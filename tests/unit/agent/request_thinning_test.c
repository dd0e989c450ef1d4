#include "agent/sources/request_thinning.h"
#include "recording/reader.h"

#include "random.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    ROUTES = 5,
    MS = 1000 * 1000
};

typedef struct {
    uint64_t counts[ROUTES][2], elapsed, records, slow_records;
} totals;

static void add(totals *t, const recording_request *r)
{
    uint64_t count = r->count ? r->count : 1;
    t->counts[r->route][r->failed] += count;
    t->elapsed += r->duration * count;
    t->records++;
    t->slow_records += r->duration >= (uint64_t)THINNING_SLOW_MS * MS;
}

static void add_record(void *t, const recording_record *record)
{
    add(t, &record->request);
}

// One in a hundred fails, and one in a thousand is slow.
static void thin(uint64_t rate, uint64_t seconds, totals *given, totals *written)
{
    rng random = {rate};
    FILE *file = tmpfile();
    recording_writer *writer = recording_writer_open(fileno(file));
    request_thinning *t = calloc(1, sizeof *t);
    for (uint64_t i = 0; i < rate * seconds; i++) {
        ended_request request = {.record = {.id = i + 1,
                                            .route = (uint32_t)rng_below(&random, ROUTES),
                                            .failed = !rng_below(&random, 100)}};
        request.record.duration = i % 1000 ? 10000 + rng_below(&random, 200000) : 300 * MS + i;
        request.record.start = (1000 + i * 1000 / rate) * MS - request.record.duration;
        add(given, &request.record);
        request_thinning_add(t, writer, &request);
        if (i % (rate / 2) == 0)
            request_thinning_flush(t, writer);
    }
    request_thinning_flush(t, writer);
    recording_writer_flush(writer);
    size_t size = recording_writer_size(writer);
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    recording_read(data, size, RECORDING_TYPE_BIT(RECORDING_REQUEST), add_record, written);
    munmap(data, size);
    recording_writer_close(writer);
    fclose(file);
    free(t);
}

static void up_to_the_rate_each_has_its_record(void **state)
{
    totals given = {0}, written = {0};
    thin(THINNING_RATE, 10, &given, &written);
    assert_memory_equal(&given, &written, sizeof given);
}

static void past_it_counts_stay_exact_and_slow_ones_keep_their_records(void **state)
{
    totals given = {0}, written = {0};
    thin(100000, 5, &given, &written);
    assert_memory_equal(given.counts, written.counts, sizeof given.counts);
    assert_int_equal(written.slow_records, given.slow_records);
    assert_in_range(written.elapsed, given.elapsed * 999 / 1000, given.elapsed * 1001 / 1000);
    assert_in_range(written.records, 1, given.records / 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_to_the_rate_each_has_its_record),
        cmocka_unit_test(past_it_counts_stay_exact_and_slow_ones_keep_their_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
