// Corrects ProfControlBlock::notificationProfilerCount in the runtime's memory. Calls the loader.
//
// The runtime takes one from that count whenever a profiler detaches or fails to start, the main
// profiler included, for which it never added one. It checks its notification-only profilers only
// while the count is above zero. So after a main profiler has gone they get no callbacks, and their
// calls can crash. No call of the API sets the count, and the runtime uses it for nothing else.
//
// A main profiler therefore adds the one that its end will take. A notification-only profiler adds
// a margin for as long as it is loaded, against main profilers that are not built with the kit.
#include "kit/host/profiler_count.h"

#include "kit/base/os.h"
#include "util/bytes.h"

// The runtime has a ProfilerInfo for the main profiler, one for each other slot, and then the
// count. Each starts with a pointer and a status, and ends with "in use" and its slot's number.
enum {
    SLOTS = 32, // also the main profiler's number
    MIN_INFO_SIZE = 24,
    MAX_INFO_SIZE = 128,
    STATUS_OFFSET = 8,
    STATUS_STARTING = 2,
    STATUS_ATTACHING = 3,
    MARGIN = 1 << 20,
};

// Which of the ProfilerInfos at `first` is being initialised, from 0 for the main one; or -1 if the
// memory holds something else. The runtime loads one profiler at a time.
static int find_starting(const unsigned char *first, size_t size)
{
    int starting = -1;
    for (int i = 0; i <= SLOTS; i++) {
        const unsigned char *info = first + (size_t)i * size;
        const uint32_t in_use = bytes_load32(info + size - 8),
                       status = bytes_load32(info + STATUS_OFFSET);
        if (bytes_load32(info + size - 4) != (uint32_t)(i ? i - 1 : SLOTS) || in_use > 1)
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
        if (bytes_load32(data + end - 4) != SLOTS)
            continue;
        for (size_t size = MIN_INFO_SIZE; size <= MAX_INFO_SIZE && size <= end; size += 8) {
            const size_t count = end + SLOTS * size;
            const int slot = count + 4 <= data_size ? find_starting(data + end - size, size) : -1;
            if (slot >= 0) {
                *repair = (cameo__count_repair){(void *)(data + count), slot ? -MARGIN : 1};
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
