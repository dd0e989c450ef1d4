// The thread that empties the rings into the log.
#include "cli/trace/reader.h"

#include "cli/base/message.h"
#include "cli/base/platform_text.h"
#include "cli/base/system.h"
#include "cli/load/watch.h"
#include "cli/process/process.h"
#include "cli/trace/output.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/redaction.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    IDLE_MS = 20,
    STUCK_MS = 2000,
    BATCH_EVENTS = 256, // a busy process must not starve the others
};

typedef struct source {
    struct source *next;
    trace_ring ring;
    int pid;
    char *command_line; // until the reader has taken it; NULL if there is no need
    uint64_t start_ns;  // on the log's clock
    uint64_t dropped;   // as far as the log has reported
} source;

struct cli_trace_reader {
    pthread_t thread;
    uint64_t start_ns;
    _Atomic(source *) new_sources;
    atomic_bool finishing, finished;
    atomic_size_t progress; // grows with each event
    bool is_saved;          // the log goes to a file

    // The rest is the thread's.
    cli_trace_log log;
    source *sources;
    cli_trace_totals totals;
    trace_texts texts;
    char **command_lines; // whose arguments are kept out of the log
    size_t command_line_count;
};

static void add_command_line(cli_trace_reader *reader, const char *line)
{
    for (size_t i = 0; i < reader->command_line_count; i++)
        if (strcmp(reader->command_lines[i], line) == 0)
            return;
    APPEND(reader->command_lines, reader->command_line_count, str_keep(str_copy(line)));
}

static char *redact(const cli_trace_reader *reader, redaction_subject subject, const char *text)
{
    bool *is_hidden = memory_new(strlen(text) + 1, 1);
    for (size_t i = 0; i < reader->command_line_count; i++)
        redaction_mark(reader->command_lines[i], subject, text, is_hidden);
    char *redacted = redaction_write(text, is_hidden, memory_new(REDACTION_SIZE(strlen(text)), 1));
    free(is_hidden);
    return redacted;
}

static void log_gap(cli_trace_reader *reader, source *from, uint64_t dropped, uint64_t time_ns)
{
    if (dropped <= from->dropped)
        return;
    cli_trace_log_gap(&reader->log, from->pid, time_ns, dropped - from->dropped);
    reader->totals.dropped += dropped - from->dropped;
    from->dropped = dropped;
}

static void check_output(cli_trace_reader *reader)
{
    if (!reader->totals.write_error && ferror(reader->log.out))
        reader->totals.write_error = errno ? errno : EIO;
}

// A message and a thread's name are the program's own text. Other names are those of its code.
static void log_event(cli_trace_reader *reader, int pid, trace_event event)
{
    const char **text = event.facts.kind == TRACE_THREAD ? &event.name : &event.message;
    char *redacted = NULL;
    if (reader->command_line_count && **text)
        *text = redacted =
            redact(reader, text == &event.name ? REDACTION_THREAD_NAME : REDACTION_MESSAGE, *text);
    cli_trace_log_event(&reader->log, pid, &event);
    free(redacted);
}

/// Reads a batch from one ring. TRACE_RING_EVENT means that it may hold more.
static trace_ring_result read_batch(cli_trace_reader *reader, source *from)
{
    for (size_t i = 0; i < BATCH_EVENTS && !reader->totals.write_error; i++) {
        // Read first, this count holds only drops that came before whatever is written next.
        uint64_t dropped = trace_ring_dropped(&from->ring);
        trace_event event;
        trace_ring_result result = trace_ring_read(&from->ring, &event, &reader->texts);
        if (result == TRACE_RING_EMPTY)
            log_gap(reader, from, dropped, cli_now_ns() - reader->start_ns);
        if (result != TRACE_RING_EVENT)
            return result;
        event.facts.time_ns += from->start_ns;
        log_gap(reader, from, event.facts.dropped_so_far, event.facts.time_ns);
        log_event(reader, from->pid, event);
        reader->progress = ++reader->totals.events;
        check_output(reader);
    }
    return TRACE_RING_EVENT;
}

static void take_new_sources(cli_trace_reader *reader)
{
    source **end = &reader->sources;
    while (*end)
        end = &(*end)->next;
    *end = atomic_exchange(&reader->new_sources, NULL);
    for (source *added = *end; added; added = added->next) {
        if (added->command_line)
            add_command_line(reader, added->command_line);
        free(added->command_line);
        added->command_line = NULL;
    }
}

/// Reads a batch from each ring, and frees those that are done. Returns whether any may hold more.
static bool read_each_ring(cli_trace_reader *reader, bool finishing)
{
    bool more = false;
    for (source **link = &reader->sources; *link;) {
        source *from = *link;
        if (finishing)
            trace_ring_close(&from->ring);
        bool was_closed = trace_ring_is_closed(&from->ring);
        trace_ring_result result = read_batch(reader, from);
        if (result == TRACE_RING_DAMAGED)
            cli_warning("process %d overwrote its trace's memory, so its log ends here", from->pid);
        if (reader->totals.write_error || result == TRACE_RING_DAMAGED ||
            (result == TRACE_RING_EMPTY && was_closed)) {
            *link = from->next;
            trace_ring_close(&from->ring);
            trace_ring_unmap(&from->ring);
            free(from);
        } else {
            more |= result == TRACE_RING_EVENT;
            link = &from->next;
        }
    }
    return more;
}

static void *read_rings(void *argument)
{
    cli_trace_reader *reader = argument;
    cli_trace_log_heading(&reader->log);
    for (;;) {
        bool finishing = reader->finishing;
        take_new_sources(reader);
        if (read_each_ring(reader, finishing))
            continue;
        fflush(reader->log.out);
        check_output(reader);
        if (finishing) {
            reader->finished = true;
            return NULL;
        }
        // An idle process causes no write, so a closed pipe would go unnoticed.
        if (!reader->totals.write_error && cli_output_has_no_reader(reader->log.out))
            reader->totals.write_error = EPIPE;
        cli_sleep_ms(IDLE_MS);
    }
}

cli_trace_reader *cli_trace_reader_start(FILE *out, bool as_json)
{
    cli_trace_reader *reader = memory_new(1, sizeof *reader);
    reader->start_ns = cli_now_ns();
    reader->is_saved = cli_output_is_regular(out);
    reader->log = (cli_trace_log){out, as_json, cli_unix_time_ns()};
    if (cli_start_thread(&reader->thread, read_rings, reader))
        return reader;
    free(reader);
    return NULL;
}

int cli_trace_reader_add(cli_trace_reader *reader, int pid)
{
    source *added = memory_new(1, sizeof *added);
    int fd = trace_ring_create();
    if (fd < 0 || !trace_ring_map(&added->ring, fd)) {
        cli_error("cannot make memory to share with process %d: %s", pid, strerror(errno));
        cli_fix(CLI_SHARED_MEMORY_FIX);
        if (fd >= 0)
            close(fd);
        free(added);
        return -1;
    }
    if (reader->is_saved) {
        cli_process process;
        cli_process_read(pid, &process);
        added->command_line = process.command_line ? str_copy(process.command_line) : NULL;
        cli_process_free(&process);
    }
    added->pid = pid;
    added->start_ns = cli_now_ns() - reader->start_ns;
    added->next = reader->new_sources;
    while (!atomic_compare_exchange_weak(&reader->new_sources, &added->next, added))
        continue;
    return fd;
}

cli_trace_totals cli_trace_reader_finish(cli_trace_reader *reader)
{
    reader->finishing = true;
    size_t seen = reader->progress;
    for (int stalled_ms = 0, wait_ms = 1; !reader->finished; wait_ms += wait_ms < IDLE_MS) {
        if (stalled_ms >= STUCK_MS && cli_watch_was_signalled())
            return (cli_trace_totals){.is_stuck = true};
        cli_sleep_ms(wait_ms);
        size_t now = reader->progress;
        stalled_ms = now != seen ? 0 : stalled_ms + (stalled_ms < STUCK_MS ? wait_ms : 0);
        seen = now;
    }
    pthread_join(reader->thread, NULL);
    cli_trace_totals totals = reader->totals;
    free((void *)reader->command_lines);
    free(reader);
    return totals;
}
