// Corrects ProfControlBlock::notificationProfilerCount in the runtime's memory. Calls the loader.
//
// The runtime takes one from that count whenever a profiler detaches or fails to start, the main
// profiler included, for which it never added one. It looks at its notification-only profilers only
// while the count is above zero. So after a main profiler has gone they get no callbacks, and their
// calls can crash. No call of the API sets the count, and the runtime uses it for nothing else.
//
// A main profiler therefore adds the one that its end will take. A notification-only profiler adds
// a margin for as long as it is loaded, against main profilers that are not built with the kit.
#include "kit/host/profiler_count.h"

#include "kit/base/os.h"

#include <string.h>

// The runtime has a ProfilerInfo for the main profiler, one for each other place, and then the
// count. Each starts with a pointer and a status, and ends with "in use" and its place's number.
enum {
    PLACES = 32, // also the main profiler's number
    SMALLEST_INFO = 24,
    LARGEST_INFO = 128,
    STATUS_OFFSET = 8,
    STATUS_STARTING = 2,
    STATUS_ATTACHING = 3,
    MARGIN = 1 << 20,
};

static uint32_t read32(const unsigned char *address)
{
    uint32_t value;
    memcpy(&value, address, sizeof value);
    return value;
}

// Which of the ProfilerInfos at `first` is being initialised, from 0 for the main one; or -1 if the
// memory holds something else. The runtime loads one profiler at a time.
static int find_starting(const unsigned char *first, size_t size)
{
    int starting = -1;
    for (int i = 0; i <= PLACES; i++) {
        const unsigned char *info = first + (size_t)i * size;
        const uint32_t in_use = read32(info + size - 8), status = read32(info + STATUS_OFFSET);
        if (read32(info + size - 4) != (uint32_t)(i ? i - 1 : PLACES) || in_use > 1)
            return -1;
        if (in_use && (status == STATUS_STARTING || status == STATUS_ATTACHING))
            starting = i;
    }
    return starting;
}

static bool find_count(unsigned char *data, size_t data_size, void *context)
{
    cameo__count_repair *repair = context;
    for (size_t end = 8 + (-(uintptr_t)data & 7); end <= data_size; end += 8) {
        if (read32(data + end - 4) != PLACES)
            continue;
        for (size_t size = SMALLEST_INFO; size <= LARGEST_INFO && size <= end; size += 8) {
            const size_t count = end + PLACES * size;
            const int place = count + 4 <= data_size ? find_starting(data + end - size, size) : -1;
            if (place >= 0) {
                *repair = (cameo__count_repair){(void *)(data + count), place ? -MARGIN : 1};
                return true;
            }
        }
    }
    return false;
}

cameo__count_repair cameo__count_repair_begin(const void *info)
{
    cameo__count_repair repair = {0};
    if (info)
        cameo__visit_library_data(*(const void *const *)info, find_count, &repair);
    if (repair.change_at_end == -MARGIN)
        *repair.count += MARGIN;
    return repair;
}

void cameo__count_repair_end(cameo__count_repair *repair)
{
    if (repair->count)
        *repair->count += repair->change_at_end;
    repair->count = NULL;
}
