// Gives each agent nameless files for its pieces, and stitches each piece into a whole recording.
#include "cli/record/segments.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "ipc/profilers.h"
#include "report/load/segment_merge.h"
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

// The agent looks at the size only between batches of samples.
#define MAX_READ (2 * (size_t)AGENT_MAX_SEGMENT_BYTES)

typedef struct piece_stream {
    size_t index;
    int pid;
    int current, next; // `next` is -1 until the agent asks
    bool has_warned;
    segment_merger *segment_merger;
    size_t slot;
} stream;

static bool has_room(const char *folder)
{
    const uint64_t least_bytes = 1 << 20;
    struct statvfs disk;
    return access(folder, W_OK | X_OK) == 0 && statvfs(folder, &disk) == 0 &&
           (disk.f_blocks == 0 || (uint64_t)disk.f_bavail * disk.f_frsize >= least_bytes);
}

// Not in memory, which would be charged to the program that writes it.
static int open_nameless(void)
{
    const char *folder = cli_temporary_folder();
    if (!has_room(folder))
        folder = has_room("/tmp") ? "/tmp" : has_room("/var/tmp") ? "/var/tmp" : folder;
    char *path = str_format("%s/cameo-piece-XXXXXX", folder);
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    free(path);
    return fd;
}

static size_t size_of(int fd)
{
    struct stat facts;
    return fd >= 0 && fstat(fd, &facts) == 0 ? (size_t)facts.st_size : 0;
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

// A segment_merger must see every piece, even one whose recording there is no room for.
static void take_piece(const record_segments *pieces, stream *s, int fd)
{
    byte_range piece = read_whole(fd);
    close(fd);
    int whole = memfd_create("cameo-interval", MFD_CLOEXEC);
    recording_writer *writer = whole < 0 ? NULL : recording_writer_open(whole);
    int error = writer ? 0 : errno;
    bool has_content = segment_merger_add(s->segment_merger, piece, writer);
    free((void *)piece.data);
    if (writer)
        error = recording_writer_close(writer);

    if (error) {
        cli_warning("an interval of process %d is lost: %s", s->pid, strerror(error));
    } else if (has_content) {
        byte_range recording = read_whole(whole);
        pieces->handle(pieces->context, recording, s->pid, s->slot);
        free((void *)recording.data);
    }
    if (whole >= 0)
        close(whole);
}

static stream *find(const record_segments *pieces, size_t index)
{
    stream *s = pieces->streams;
    while (s->index != index)
        s++;
    return s;
}

static size_t find_free_slot(const record_segments *pieces)
{
    for (size_t slot = 0;; slot++) {
        size_t i = 0;
        while (i < pieces->count && pieces->streams[i].slot != slot)
            i++;
        if (i == pieces->count)
            return slot;
    }
}

int record_segments_open(record_segments *pieces, size_t index, int pid)
{
    int fd = open_nameless();
    int given = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (given < 0) {
        cli_error("cannot make a file in %s for process %d: %s", cli_temporary_folder(), pid,
                  strerror(errno));
        cli_fix("set TMPDIR to a folder that you can write to, or raise `ulimit -n`");
        if (fd >= 0)
            close(fd);
        return -1;
    }
    size_t slot = find_free_slot(pieces);
    pieces->streams = memory_grow(pieces->streams, pieces->count, sizeof(stream));
    pieces->streams[pieces->count++] =
        (stream){index, pid, fd, -1, .segment_merger = segment_merger_new(), .slot = slot};
    return given;
}

int record_segments_next(record_segments *pieces, size_t index)
{
    stream *s = find(pieces, index);
    if (size_of(s->next) > 0) {
        take_piece(pieces, s, s->current);
        s->current = s->next;
        s->next = -1;
    }
    if (s->next < 0)
        s->next = open_nameless();
    if (s->next < 0 && !s->has_warned)
        cli_warning("this interval of process %d goes on until a file can be made in %s: %s",
                    s->pid, cli_temporary_folder(), strerror(errno));
    s->has_warned = s->next < 0;
    return s->next;
}

void record_segments_end(record_segments *pieces, size_t index)
{
    stream *s = find(pieces, index);
    take_piece(pieces, s, s->current);
    if (s->next >= 0)
        take_piece(pieces, s, s->next);
    segment_merger_free(s->segment_merger);
    *s = pieces->streams[--pieces->count];
    if (pieces->count == 0) {
        free(pieces->streams);
        pieces->streams = NULL;
    }
}
