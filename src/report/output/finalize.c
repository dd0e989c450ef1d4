// Appends an end, symbols and source lines to a recording. A failure to add to the file leaves it
// as it was, so it is not reported.
#include "report/output/finalize.h"

#include "recording/reader.h"
#include "recording/writer.h"
#include "report/html/html.h"
#include "report/load/load.h"
#include "report/output/output.h"
#include "report/text/counters.h"
#include "report/text/summary.h"
#include "util/command/file.h"
#include "util/command/memory.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    LINE_BATCH = 1024
};

static void append(const char *path, void (*write)(recording_writer *, const profile *),
                   const profile *p)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    recording_writer *writer = recording_writer_append(fd);
    if (writer) {
        write(writer, p);
        recording_writer_close(writer);
    }
    close(fd);
}

static void write_end(recording_writer *writer, const profile *unused)
{
    (void)unused;
    recording_write(
        writer,
        &(recording_note){
            .text = "a signal ended the program, and its last 50 ms or so are not recorded"});
    recording_write_any(writer, RECORDING_END, &(recording_end){0});
}

static void note_end(void *has_end, const recording_record *record)
{
    (void)record;
    *(bool *)has_end = true;
}

void report_mark_interrupted(const char *path)
{
    byte_range file = file_map(path);
    bool has_end = false;
    // Behind half a chunk, an end would make the file read as corrupt.
    bool is_whole =
        recording_identify(file.data, file.size) == RECORDING_READABLE &&
        !recording_read(file.data, file.size, RECORDING_TYPE_BIT(RECORDING_END), note_end, &has_end)
             .cut_bytes;
    file_unmap(file);
    if (is_whole && !has_end)
        append(path, write_end, NULL);
}

static int by_owner(const void *left, const void *right)
{
    const profile_found_line *a = left;
    const profile_found_line *b = right;
    return a->method != b->method ? COMPARE(a->method, b->method) : COMPARE(a->library, b->library);
}

static void write_symbols(recording_writer *writer, const profile *p)
{
    for (size_t i = 0; i < p->found_symbol_count; i++)
        recording_write(writer, &p->found_symbols[i]);
    for (uint32_t i = 0; i < p->document_count; i++) {
        const profile_document *it = &p->documents[i];
        recording_document document = {
            i + 1, it->path, {it->checksum, it->checksum_size}, it->built};
        recording_write_any(writer, RECORDING_DOCUMENT, &document);
    }
    for (size_t next = 0; next < p->found_line_count;) {
        const profile_found_line *first = &p->found_lines[next];
        recording_line batch[LINE_BATCH];
        recording_lines lines = {first->method, first->library, .lines = batch};
        while (next < p->found_line_count && lines.line_count < LINE_BATCH &&
               by_owner(first, &p->found_lines[next]) == 0)
            batch[lines.line_count++] = p->found_lines[next++].line;
        recording_write_any(writer, RECORDING_LINES, &lines);
    }
}

static bool write_page(const char *path, const profile *p, report_error *error)
{
    report_output output;
    if (!report_output_replace(&output, path, error))
        return false;
    report_write_html(output.file, p, &(report_options){.event = profile_default_event(p)});
    return report_output_close(&output, error);
}

report_outcome report_finalize(const char *path, const char *page, report_view view, FILE *out,
                               report_error *error)
{
    profile *p = profile_load(
        path,
        &(profile_options){
            .offline = true, .find_lines = true, .physical = view.physical, .interactive = page},
        error);
    if (!p)
        return REPORT_UNREADABLE;
    memory_sort(p->found_lines, p->found_line_count, sizeof *p->found_lines, by_owner);
    if (p->found_symbol_count || p->found_line_count)
        append(path, write_symbols, p);
    bool written = !page || write_page(page, p, error);
    if (out && !p->physical && p->document_count && !p->events[RECORDING_EVENT_REQUEST].recorded) {
        // Lines would have made the page larger.
        profile_free(p);
        p = profile_load(path, &(profile_options){.offline = true, .site_lines = true}, error);
        if (!p)
            return REPORT_UNREADABLE;
    }
    if (out) {
        // The runtime ships without symbols, so its leaves would fill the table with addresses.
        profile_keep_managed(p);
        report_write_summary(out, p, view.named_events);
        report_write_counter_findings(out, p, view.pid);
    }
    profile_free(p);
    return written ? REPORT_FINISHED : REPORT_PAGE_FAILED;
}
