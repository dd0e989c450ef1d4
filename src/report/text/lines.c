// Adds up samples by source line, and prints them beside the source.
#include "report/text/formats.h"

#include "report/model/totals.h"
#include "report/symbols/csharp_demangle.h"
#include "report/symbols/source_file.h"
#include "report/text/caveats.h"
#include "report/text/summary.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    CONTEXT = 3,
    MAX_FUNCTIONS = 10
};

typedef struct {
    const char *file;
    uint32_t document, line;
    uint64_t self, total;
} line_total;

static bool begins_a_part(const char *name, const char *at)
{
    return at == name || at[-1] == '.' || at[-1] == ':';
}

/// Where `wanted` ends if it begins at `at` in the name, or NULL. It may leave out type arguments,
/// and the get_ or set_ of a property.
static const char *match_at(const char *name, const char *at, const char *wanted, bool any_case)
{
    int (*compare)(const char *, const char *, size_t) = any_case ? strncasecmp : strncmp;
    for (const char *next = wanted; *next; at++, next++) {
        if (next > wanted && *at == '<' && *next != '<' && !begins_a_part(name, at))
            at = csharp_demangle_skip_brackets(at);
        bool is_accessor = strncmp(at, "get_", 4) == 0 || strncmp(at, "set_", 4) == 0;
        if (is_accessor && begins_a_part(name, at) && compare(at, next, strnlen(next, 4)) != 0)
            at += 4;
        if (compare(at, next, 1) != 0)
            return NULL;
    }
    return at;
}

/// Whether `wanted` stands whole in the name: Parse does in A.Parse(int), but not in A.TryParse().
static bool names_exactly(const char *name, const char *wanted, bool any_case)
{
    const char *parameters = name + strcspn(name, "(");
    for (const char *at = name; at <= parameters; at++) {
        const char *end = begins_a_part(name, at) ? match_at(name, at, wanted, any_case) : NULL;
        if (end && (strchr("(<", *end) || strchr(wanted, '(')))
            return true;
    }
    return false;
}

static bool names_in_part(const char *name, const char *wanted, bool any_case)
{
    for (const char *at = name; *at; at++)
        if (match_at(name, at, wanted, any_case))
            return true;
    return false;
}

static int by_descending_total(const void *left, const void *right)
{
    const function_total *a = left;
    const function_total *b = right;
    return a->total != b->total ? COMPARE(b->total, a->total) : COMPARE(a->function, b->function);
}

/// The sampled functions with that very name or, if there are none, with it as a part of theirs.
/// Each is tried in the case that was typed, and then in any.
static function_total *find_functions(const profile *p, const report_options *options,
                                      size_t *count)
{
    size_t sampled;
    function_total *rows = totals_by_function(p, options->event, &sampled);
    *count = 0;
    for (int round = 0; round < 4 && !*count && *options->function; round++) {
        for (size_t i = 0; i < sampled; i++) {
            const char *name = p->functions[rows[i].function].name;
            if ((round < 2 ? names_exactly : names_in_part)(name, options->function, round % 2))
                rows[(*count)++] = rows[i];
        }
    }
    memory_sort(rows, *count, sizeof *rows, by_descending_total);
    return rows;
}

bool report_has_lines(const profile *p, const report_options *options, report_error *error)
{
    size_t count;
    function_total *rows = find_functions(p, options, &count);
    bool found = false;
    for (size_t i = 0; i < count; i++)
        found |= *p->functions[rows[i].function].file != 0;
    const profile_function *first = count ? &p->functions[rows[0].function] : NULL;
    if (!first)
        report_fail(error, "list the sampled methods with --limit 0",
                    "no method with %s samples has '%s' in its name",
                    p->events[options->event].name, options->function);
    else if (!found)
        report_fail(error,
                    first->kind == PROFILE_MANAGED
                        ? "put its assembly's own portable PDB beside the assembly, or give its "
                          "folder with --symbols"
                        : "build it with -g, or give the folder of its debug file with --symbols",
                    "there are no source lines for %s", first->name);
    free(rows);
    return found;
}

static int by_location(const void *left, const void *right)
{
    const line_total *a = left;
    const line_total *b = right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->document != b->document ? COMPARE(a->document, b->document)
                                      : COMPARE(a->line, b->line);
}

// A sample counts once, at the function's innermost call on its stack, so the lines add up to the
// function's total. Self is what ends there, or in a leaf that is not code: an allocation, a throw.
static line_total *sum_lines(const profile *p, const uint64_t *values, uint32_t function,
                             size_t *count)
{
    line_total *lines = memory_new(p->frame_count, sizeof *lines);
    uint32_t *innermost = memory_new(p->stack_count, sizeof *innermost);
    for (uint32_t i = 1; i < p->stack_count; i++) {
        uint32_t leaf = profile_leaf(p, i);
        uint32_t parent = p->stacks[i].parent;
        uint32_t call = innermost[i] = leaf == function ? i : innermost[parent];
        if (!call)
            continue;
        line_total *line = &lines[p->stacks[call].frame];
        line->total += values[i];
        if (call == i || (call == parent && p->functions[leaf].kind == PROFILE_LEAF))
            line->self += values[i];
    }
    free(innermost);

    size_t used = 0;
    for (size_t i = 0; i < p->frame_count; i++)
        if (lines[i].total)
            lines[used++] = (line_total){p->frames[i].file, p->frames[i].document,
                                         p->frames[i].line, lines[i].self, lines[i].total};
    memory_sort(lines, used, sizeof *lines, by_location);
    *count = 0;
    for (size_t i = 0; i < used; i++) {
        if (*count &&
            by_location(&lines[*count - 1], &lines[i]) == 0) { // inlined here, called there
            lines[*count - 1].self += lines[i].self;
            lines[*count - 1].total += lines[i].total;
        } else {
            lines[(*count)++] = lines[i];
        }
    }
    return lines;
}

// With no checksum, only its modification time can show a change. A copy under the current folder
// has the time of copying.
static bool may_have_changed(const profile_document *document, const source_file *source)
{
    struct stat status;
    return source->moved || !document->built ||
           (stat(source->path, &status) == 0 && (uint64_t)status.st_mtime > document->built);
}

static void write_file_heading(FILE *out, const profile_document *document,
                               const source_file *source)
{
    fputs(document->path, out);
    if (source->state == SOURCE_MISSING)
        fputs(" (not found: run cameo in the folder of the sources)", out);
    else if (source->state == SOURCE_EMBEDDED)
        fputs(" (read from the PDB)", out);
    else if (source->state == SOURCE_DIFFERENT)
        fprintf(out,
                " (not shown: %s%s has changed since the build, and does not match the PDB's "
                "checksum; run cameo in a copy of the sources that were built)",
                source->moved ? "./" : "", source->moved ? source->path : "the file");
    else if (source->moved)
        fprintf(out, " (read from ./%s)", source->path);
    if (source->state == SOURCE_UNCHECKED && may_have_changed(document, source))
        fputs(" (it has no checksum, and may have changed since the build)", out);
    fprintf(out, "\n\n%6s %7s %6s\n", "Self", "Total", "Line");
}

static void write_context(FILE *out, source_file *s, uint64_t first, uint64_t end)
{
    byte_range text;
    for (uint64_t line = first;
         line < end && line < UINT32_MAX && source_read_line(s, (uint32_t)line, &text); line++) {
        fprintf(out, "%21" PRIu64 "  ", line);
        source_write_line(out, text);
    }
}

/// Writes the lines of one file.
static void write_file(FILE *out, const profile *p, uint64_t whole, const line_total *lines,
                       size_t count)
{
    const profile_document *document = &p->documents[lines[0].document - 1];
    source_file s = source_open(document);
    write_file_heading(out, document, &s);
    bool has_text = s.text.size;
    uint64_t next = 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t line = lines[i].line;
        if (line > next + CONTEXT) {
            if (i && has_text)
                fprintf(out, "%21s\n", "...");
            next = line - CONTEXT;
        }
        write_context(out, &s, next, line);
        fprintf(out, "%5.1f%% %6.1f%% %6" PRIu32 "  ", units_percent(lines[i].self, whole),
                units_percent(lines[i].total, whole), line);
        byte_range text = {0};
        source_write_line(out, source_read_line(&s, line, &text) ? text : (byte_range){0});
        next = (uint64_t)line + 1 + CONTEXT;
        if (i + 1 < count && lines[i + 1].line < next)
            next = lines[i + 1].line;
        write_context(out, &s, (uint64_t)line + 1, next);
    }
    source_close(&s);
}

static void write_function(FILE *out, const profile *p, const profile_event *e,
                           const uint64_t *values, const function_total *row)
{
    fprintf(out, "\n%s%s: %.1f%% in all, %.1f%% in itself\n", p->functions[row->function].name,
            row->inlined ? " [inlined]" : "", units_percent(row->total, e->total),
            units_percent(row->self, e->total));
    size_t count;
    line_total *lines = sum_lines(p, values, row->function, &count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && lines[end].document == lines[first].document)
            end++;
        if (lines[first].document)
            write_file(out, p, e->total, lines + first, end - first);
        else
            fprintf(out, "%.1f%% is in code with no source lines\n",
                    units_percent(lines[first].total, e->total));
    }
    free(lines);
}

void report_write_lines(FILE *out, const profile *p, const report_options *options)
{
    report_write_heading(out, p, options->event);
    report_write_losses(out, p, options->event);
    size_t count;
    function_total *rows = find_functions(p, options, &count);
    uint64_t *values = totals_by_stack(p, options->event);
    for (size_t i = 0; i < count && i < MAX_FUNCTIONS; i++)
        write_function(out, p, &p->events[options->event], values, &rows[i]);
    if (count > MAX_FUNCTIONS)
        fprintf(out, "\n(and %zu more that match: give more of the name)\n", count - MAX_FUNCTIONS);
    free(values);
    free(rows);
}
