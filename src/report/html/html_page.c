// Writes the viewer, and the JSON for methods, stacks, events and warnings that it reads.
#include "report/html/html_page.h"

#include "report/export/export.h"
#include "report/text/caveats.h"
#include "util/command/gzip.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// viewer/embed.cmake makes these: the page, up to the end of its script.
extern const unsigned char html_viewer[];
extern const size_t html_viewer_size;

struct html_link {
    uint32_t up, frame;
};

// The data is base64, so no name in it can end the element or mean anything to the HTML parser.
json html_begin_page(FILE *out, const profile *p, recording_event opens_on, html_buckets buckets)
{
    fwrite(html_viewer, 1, html_viewer_size, out);
    fputs("<script id=\"profile\" type=\"application/octet-stream\">", out);
    json j = {.to = sink_open(gzip_open(out, true))};
    json_begin_object(&j, NULL);
    json_string(&j, "title", export_title(p));
    json_integer(&j, "end", p->to);
    json_integer(&j, "origin", buckets.origin);
    json_integer(&j, "bucketWidth", buckets.width);
    json_integer(&j, "buckets", buckets.count);
    json_string(&j, "opensOn", recording_event_name(opens_on));
    json_bool(&j, "physical", p->physical);
    return j;
}

void html_end_page(FILE *out, json *j)
{
    json_end_object(j);
    fclose(sink_close(j->to));
    fputs("</script>\n</body>\n</html>\n", out);
}

void html_write_text(json *j, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = str_vformat(format, values);
    va_end(values);
    json_string(j, NULL, text);
    free(text);
}

void html_write_named_method(json *j, const char *name, profile_kind kind, const char *module)
{
    static const char *const kinds[] = {
        [PROFILE_MANAGED] = "managed", [PROFILE_NATIVE] = "native",   [PROFILE_RUNTIME] = "runtime",
        [PROFILE_LEAF] = "type",       [PROFILE_UNKNOWN] = "unknown",
    };
    json_begin_object(j, NULL);
    json_string(j, "name", name);
    json_string(j, "kind", kinds[kind]);
    json_string(j, "module", module);
    json_end_object(j);
}

void html_write_method(json *j, const profile *p, uint32_t function)
{
    const profile_function *it = &p->functions[function];
    html_write_named_method(j, it->name, it->kind,
                            it->mapping == PROFILE_NONE ? "" : p->mappings[it->mapping].name);
}

void html_write_warnings(json *j, const profile *p, recording_event event, const char *prefix)
{
    char *caveats = report_caveat_lines(p, event);
    for (const char *line = caveats; *line; line += strlen(line) + 1)
        html_write_text(j, "%s%s", prefix, line);
    free(caveats);
}

void html_write_event(json *j, const profile *p, recording_event event, const html_rows *rows)
{
    const recording_event_info *info = &recording_events[event];
    json_begin_object(j, NULL);
    json_string(j, "name", info->name);
    json_string(j, "title", info->title);
    json_string(j, "unit", unit_name(info->unit));
    json_string(j, "counted", info->counted);
    json_string(j, "leaves", info->leaves ? info->leaves : "Type");
    json_string(j, "busy", info->busy ? info->busy : "threads");
    json_bool(j, "hasStates", info->has_states);
    json_bool(j, "approximate", p->events[event].approximate);
    json_bool(j, "hasThreads", html_has_threads(event));
    profile_chain_counts chains = profile_count_chains(p, event);
    json_integer(j, "followed", chains.followed);
    json_integer(j, "broken", chains.broken);
    html_write_rows(j, rows->rows, rows->count);
    if (rows->snapshot_count > 0) {
        json_begin_array(j, "snapshots");
        for (size_t i = 0; i < rows->snapshot_count; i++)
            json_integer(j, NULL, rows->snapshots[i]);
        json_end_array(j);
    }
    json_end_object(j);
}

static void mark_with_callers(const profile *p, uint32_t stack, uint32_t *marks)
{
    for (; stack && !marks[stack]; stack = p->stacks[stack].parent)
        marks[stack] = 1;
}

uint32_t html_add_stack(html_stacks *stacks, uint32_t parent, uint32_t method)
{
    uint32_t stack = (uint32_t)stacks->count + 1;
    APPEND(stacks->links, stacks->count, (struct html_link){stack - parent, 4 * method});
    return stack;
}

void html_renumber_stacks(html_stacks *stacks, const profile *p, const uint32_t *method_of,
                          html_rows *rows, size_t row_set_count)
{
    // First only a mark on each stack in use, then its number on the page.
    uint32_t *number = memory_new(p->stack_count, sizeof *number);
    for (const html_rows *set = rows; set < rows + row_set_count; set++)
        for (size_t i = 0; i < set->count; i++) {
            mark_with_callers(p, set->rows[i].stack, number);
            mark_with_callers(p, set->rows[i].other, number);
        }
    for (uint32_t stack = 1; stack < p->stack_count; stack++) {
        if (!number[stack])
            continue;
        const profile_frame *frame = &p->frames[p->stacks[stack].frame];
        uint32_t method = method_of ? method_of[frame->function] : frame->function;
        number[stack] = (uint32_t)stacks->count + 1;
        struct html_link link = {.up = number[stack] - number[p->stacks[stack].parent],
                                 .frame = 4 * method + (frame->awaits ? 2 : frame->inlined)};
        APPEND(stacks->links, stacks->count, link);
    }
    for (const html_rows *set = rows; set < rows + row_set_count; set++)
        for (size_t i = 0; i < set->count; i++) {
            set->rows[i].stack = number[set->rows[i].stack];
            set->rows[i].other = number[set->rows[i].other];
        }
    free(number);
}

void html_write_stacks(json *j, html_stacks *stacks)
{
    for (int frames = 0; frames <= 1; frames++) {
        json_begin_array(j, frames ? "stackFrame" : "stackUp");
        json_integer(j, NULL, 0);
        for (size_t i = 0; i < stacks->count; i++)
            json_integer(j, NULL, frames ? stacks->links[i].frame : stacks->links[i].up);
        json_end_array(j);
    }
    free(stacks->links);
}
