// Buffers records into chunks, and remembers which stacks and strings the file already has.
#include "recording/writer.h"

#include "recording/encode.h"
#include "recording/layout.h"
#include "recording/stack_table.h"
#include "util/pages.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_TARGET = 64 * 1024, // what one damaged byte can cost
    MAX_RECORD = 1024 * 1024,
    MAX_FRAMES = 65536,
    FRAME_BATCH = 256,
    END_CHUNK_SIZE = 32, // at most
    STRING_SLOTS = 1 << 14,
    STRING_BYTES = 1024 * 1024,
};

typedef struct {
    uint32_t id; // 0 in a free slot
    uint32_t text;
} string_slot;

// When a table fills, it is emptied: what it held is then written again under new ids.
struct recording_writer {
    int fd;
    struct stat file;     // what `fd` was when it was given
    recording_sink *sink; // if not NULL, in place of `fd`
    int error;
    bool appending;
    void (*around_writes)(bool is_writing);
    uint64_t size;
    size_t buffered;
    uint32_t last_stack, last_string;
    size_t string_count, string_bytes;
    stack_table links;
    uint8_t chunk[LAYOUT_CHUNK_HEADER_SIZE + CHUNK_TARGET + MAX_RECORD];
    string_slot strings[STRING_SLOTS];
    char string_text[STRING_BYTES];
};

// Passing RLIMIT_FSIZE raises SIGXFSZ, which would kill the profiled program.
static bool within_size_limit(uint64_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
           size <= limit.rlim_cur;
}

// The profiled program may have closed the descriptor, and opened a file of its own in its place.
static bool is_same_file(const recording_writer *w)
{
    struct stat now;
    return fstat(w->fd, &now) == 0 && now.st_dev == w->file.st_dev && now.st_ino == w->file.st_ino;
}

static void take_file(recording_writer *w, int fd)
{
    w->fd = fd;
    fstat(fd, &w->file);
}

/// Writes all of `data` or, where the file can be cut back, none. Returns an errno.
static int write_whole(recording_writer *w, const uint8_t *data, size_t size, size_t reserve)
{
    if (w->sink)
        return w->sink(data, size);
    if (!within_size_limit(w->size + size + reserve))
        return EFBIG;
    for (size_t done = 0; done < size;) {
        if (!is_same_file(w))
            return EBADF;
        ssize_t written = write(w->fd, data + done, size - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            int error = written ? errno : EIO;
            if (is_same_file(w) && ftruncate(w->fd, (off_t)w->size) == 0)
                lseek(w->fd, (off_t)w->size, SEEK_SET);
            return error;
        }
    }
    w->size += size;
    return 0;
}

static int write_chunk(recording_writer *w, size_t reserve)
{
    size_t length = w->buffered;
    w->buffered = 0;
    memcpy(w->chunk, LAYOUT_CHUNK_MARK, LAYOUT_CHUNK_MARK_SIZE);
    layout_put32(w->chunk + 4, (uint32_t)length);
    layout_put32(w->chunk + 8, layout_checksum(w->chunk + LAYOUT_CHUNK_HEADER_SIZE, length));
    layout_put32(w->chunk + 12, layout_checksum(w->chunk, 12));
    if (w->around_writes)
        w->around_writes(true);
    int error = write_whole(w, w->chunk, LAYOUT_CHUNK_HEADER_SIZE + length, reserve);
    if (w->around_writes)
        w->around_writes(false);
    return error;
}

void recording_writer_around_writes(recording_writer *writer, void (*call)(bool is_writing))
{
    writer->around_writes = call;
}

static void buffer(recording_writer *w, recording_type type, const void *record)
{
    w->buffered +=
        recording_encode(w->chunk + LAYOUT_CHUNK_HEADER_SIZE + w->buffered, type, record);
}

int recording_writer_flush(recording_writer *writer)
{
    if (writer->error || !writer->buffered)
        return writer->error;
    writer->error = write_chunk(writer, END_CHUNK_SIZE);
    if (writer->error && !writer->appending) {
        // A full disk nearly always has room for these few bytes, in the file's last block.
        buffer(writer, RECORDING_END, &(recording_end){(uint32_t)writer->error});
        write_chunk(writer, 0);
    }
    return writer->error;
}

/// False if the record is too large.
static bool put(recording_writer *w, recording_type type, const void *record)
{
    if (w->error)
        return true;
    if (type != RECORDING_SAMPLE && recording_encode(NULL, type, record) > MAX_RECORD)
        return false;
    buffer(w, type, record);
    if (w->buffered >= CHUNK_TARGET)
        recording_writer_flush(w);
    return true;
}

static recording_writer *new_writer(int fd)
{
    recording_writer *w = pages_alloc(sizeof *w);
    if (w)
        take_file(w, fd);
    return w;
}

static int write_header(recording_writer *w)
{
    uint8_t header[LAYOUT_HEADER_SIZE] = LAYOUT_MAGIC;
    layout_put32(header + LAYOUT_MAGIC_SIZE, LAYOUT_VERSION);
    return write_whole(w, header, sizeof header, END_CHUNK_SIZE);
}

static recording_writer *begin(recording_writer *w)
{
    if (!w)
        return NULL;
    int error = write_header(w);
    if (error) {
        pages_free(w, sizeof *w);
        errno = error;
        return NULL;
    }
    return w;
}

recording_writer *recording_writer_open(int fd)
{
    return begin(new_writer(fd));
}

recording_writer *recording_writer_open_sink(recording_sink *sink)
{
    recording_writer *w = new_writer(-1);
    if (w)
        w->sink = sink;
    return begin(w);
}

recording_writer *recording_writer_append(int fd)
{
    off_t size = lseek(fd, 0, SEEK_END);
    recording_writer *w = size < 0 ? NULL : new_writer(fd);
    if (w) {
        w->size = (uint64_t)size;
        w->appending = true;
    }
    return w;
}

uint64_t recording_writer_size(const recording_writer *writer)
{
    return writer->size;
}

int recording_writer_close(recording_writer *writer)
{
    if (!writer->appending)
        put(writer, RECORDING_END, &(recording_end){0});
    int error = recording_writer_flush(writer);
    stack_table_free(&writer->links);
    pages_free(writer, sizeof *writer);
    return error;
}

int recording_writer_next_segment(recording_writer *writer, int fd)
{
    put(writer, RECORDING_END, &(recording_end){0});
    if (recording_writer_flush(writer) != 0)
        return writer->error;
    take_file(writer, fd);
    writer->size = 0;
    writer->error = write_header(writer);

    // A busy server would use up the stack ids in days, so they start again.
    stack_table_clear(&writer->links);
    writer->last_stack = 0;
    for (size_t i = 0; i < STRING_SLOTS; i++)
        recording_carry_id(writer, RECORDING_STRING, writer->strings[i].id);
    return writer->error;
}

void recording_carry_id(recording_writer *writer, recording_type type, uint32_t id)
{
    if (id)
        put(writer, RECORDING_CARRY, &(recording_carry){.type = type, .id = id});
}

uint32_t recording_carry_stack(recording_writer *writer, uint32_t stack)
{
    if (!stack)
        return 0;
    put(writer, RECORDING_CARRY, &(recording_carry){RECORDING_STACK, stack, ++writer->last_stack});
    return writer->last_stack;
}

uint32_t recording_intern_stack(recording_writer *writer, const recording_frame *frames,
                                size_t count)
{
    if (count > MAX_FRAMES)
        count = MAX_FRAMES;
    if (writer->last_stack > UINT32_MAX - count)
        return 0; // after some 16 GB of stacks
    if (!stack_table_make_room(&writer->links, count))
        return 0;

    uint32_t id = 0;
    for (size_t depth = 0; count; count--, depth++) {
        uint32_t known = stack_table_find(&writer->links, depth, id, frames[count - 1]);
        if (!known)
            break;
        id = known;
    }
    while (count) {
        recording_frame batch[FRAME_BATCH];
        recording_stack stack = {.first = writer->last_stack + 1, .parent = id, .frames = batch};
        while (count && stack.frame_count < FRAME_BATCH) {
            recording_frame frame = batch[stack.frame_count++] = frames[--count];
            stack_table_add(&writer->links, (stack_link){++writer->last_stack, id, frame});
            id = writer->last_stack;
        }
        put(writer, RECORDING_STACK, &stack);
    }
    return id;
}

typedef struct {
    const char *string_text, *wanted;
} string_key;

static bool holds_string(const void *slot, const void *key)
{
    const string_key *k = key;
    return !strncmp(k->string_text + ((const string_slot *)slot)->text, k->wanted, LAYOUT_MAX_TEXT);
}

/// The slot of this string, or the free one where it belongs.
static string_slot *find_string(recording_writer *w, const char *text, size_t length)
{
    return hash_table_find(&(hash_table){w->strings, w->string_count, STRING_SLOTS},
                           (hash_layout){sizeof(string_slot), holds_string, NULL},
                           layout_checksum((const uint8_t *)text, length),
                           &(string_key){w->string_text, text});
}

uint32_t recording_intern_string(recording_writer *writer, const char *text)
{
    size_t length = text ? strnlen(text, LAYOUT_MAX_TEXT) : 0;
    if (!length || writer->last_string == UINT32_MAX)
        return 0;
    string_slot *slot = find_string(writer, text, length);
    if (slot->id)
        return slot->id;
    if (writer->string_count == (size_t)STRING_SLOTS / 4 * 3 ||
        writer->string_bytes + length >= STRING_BYTES) {
        memset(writer->strings, 0, sizeof writer->strings);
        writer->string_count = writer->string_bytes = 0;
        slot = find_string(writer, text, length);
    }
    *slot = (string_slot){++writer->last_string, (uint32_t)writer->string_bytes};
    memcpy(writer->string_text + slot->text, text, length);
    writer->string_text[slot->text + length] = 0;
    writer->string_bytes += length + 1;
    writer->string_count++;
    put(writer, RECORDING_STRING, &(recording_string){slot->id, text});
    return slot->id;
}

void recording_write_any(recording_writer *writer, recording_type type, const void *record)
{
    if (!put(writer, type, record) && type == RECORDING_IL_MAP)
        put(writer, RECORDING_LOSS, &(recording_loss){.count = 1, .reason = "IL map over 1 MB"});
}
