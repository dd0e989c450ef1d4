// What `cameo record` does with a recording once it is complete.
#include "report/summary.h"

#include "recording/writer.h"
#include "report/format.h"

#include <fcntl.h>
#include <unistd.h>

// A failure here costs nothing on this machine, and leaves the file as it was, so it is not
// reported.
static void add_symbols(const char *path, const profile *p)
{
    int fd = p->found_symbol_count ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return;
    recording_writer *writer = recording_writer_append(fd);
    if (writer) {
        for (size_t i = 0; i < p->found_symbol_count; i++)
            recording_write_symbol(writer, &p->found_symbols[i]);
        recording_writer_close(writer);
    }
    close(fd);
}

bool report_finish(const char *path, const char *page, FILE *out, report_error *error)
{
    const report_format *html = page ? report_format_named("html") : NULL;
    profile_options options = {.lines = html && html->lines, .offline = true};
    profile *p = profile_load(path, &options, error);
    if (!p)
        return false;
    add_symbols(path, p);
    report_options shown = {.event = profile_default_event(p)};
    bool written = !html || report_write_file(page, html->write, p, &shown, error);
    if (out) {
        // The runtime ships without symbols, so its leaves would fill the table with addresses.
        profile_keep_managed(p);
        report_write_summary(out, p);
    }
    profile_free(p);
    return written;
}
