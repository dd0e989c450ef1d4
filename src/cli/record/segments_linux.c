// Gives an agent unlinked files for its segments, and merges each segment into a whole recording.
#include "cli/record/segments.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "ipc/profilers.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// The agent checks the size only between batches of samples.
#define MAX_READ (2 * (size_t)AGENT_MAX_SEGMENT_BYTES)

static bool has_free_space(const char *folder)
{
    const uint64_t min_bytes = 1 << 20;
    struct statvfs disk;
    return access(folder, W_OK | X_OK) == 0 && statvfs(folder, &disk) == 0 &&
           (disk.f_blocks == 0 || (uint64_t)disk.f_bavail * disk.f_frsize >= min_bytes);
}

// Not in memory, which would be charged to the program that writes it.
static int open_unlinked(void)
{
    const char *folder = cli_temporary_folder();
    if (!has_free_space(folder))
        folder = has_free_space("/tmp") ? "/tmp" : has_free_space("/var/tmp") ? "/var/tmp" : folder;
    char *path = str_format("%s/cameo-segment-XXXXXX", folder);
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    free(path);
    return fd;
}

static size_t size_of(int fd)
{
    struct stat status;
    return fd >= 0 && fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
}

// Copied, not mapped: the program could cut the file under us.
static byte_range read_whole(int fd)
{
    size_t size = size_of(fd), done = 0;
    size = size < MAX_READ ? size : MAX_READ;
    uint8_t *data = memory_resize(NULL, size, 1);
    for (ssize_t got; done < size && (got = pread(fd, data + done, size - done, (off_t)done)) > 0;)
        done += (size_t)got;
    return (byte_range){data, done};
}

// The merger must see every segment, even one whose recording there is no room for.
static void take_segment(record_segments *s, int fd)
{
    byte_range segment = read_whole(fd);
    close(fd);
    int whole = memfd_create("cameo-interval", MFD_CLOEXEC);
    recording_writer *writer = whole < 0 ? NULL : recording_writer_open(whole);
    int error = writer ? 0 : errno;
    bool has_content = segment_merger_add(s->merger, segment, writer);
    free((void *)segment.data);
    if (writer)
        error = recording_writer_close(writer);

    if (error) {
        cli_warning("an interval of process %d is lost: %s", s->agent.pid, strerror(error));
    } else if (has_content) {
        byte_range recording = read_whole(whole);
        record_continuous_add(s->destination, recording, s->agent.pid, s->agent.slot);
        free((void *)recording.data);
    }
    if (whole >= 0)
        close(whole);
}

int record_segments_open(record_segments *s, const cli_agent *agent, record_continuous *destination)
{
    int fd = open_unlinked();
    int given = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (given < 0) {
        cli_error("cannot make a file in %s for process %d: %s", cli_temporary_folder(), agent->pid,
                  strerror(errno));
        cli_fix("set TMPDIR to a folder that you can write to, or raise `ulimit -n`");
        if (fd >= 0)
            close(fd);
        return -1;
    }
    *s = (record_segments){*agent, destination, fd, -1, .merger = segment_merger_new()};
    return given;
}

int record_segments_next(record_segments *s)
{
    if (size_of(s->next) > 0) {
        take_segment(s, s->current);
        s->current = s->next;
        s->next = -1;
    }
    if (s->next < 0)
        s->next = open_unlinked();
    if (s->next < 0 && !s->has_warned)
        cli_warning("this interval of process %d goes on until a file can be made in %s: %s",
                    s->agent.pid, cli_temporary_folder(), strerror(errno));
    s->has_warned = s->next < 0;
    return s->next;
}

void record_segments_close(record_segments *s)
{
    take_segment(s, s->current);
    if (s->next >= 0)
        take_segment(s, s->next);
    segment_merger_free(s->merger);
}
