// Renders trace events.
#include "cli/trace/log.h"

#include "cli/base/system.h"
#include "util/command/escape.h"
#include "util/command/json.h"
#include "util/command/units.h"

#include <cameo/status.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>

#define COLUMNS "%11s %7s %7s  %-9s %-7s %8s  "

const char *const cli_trace_kind_names[] = {"assembly", "module",    "class", "jit", "thread",
                                            "gc",       "exception", "all",   NULL};

static const char *const action_names[TRACE_ACTION_COUNT] = {
    "load", "present", "unload", "compile", "start", "rename", "end", "collect", "throw"};

#define HEADING COLUMNS "NAME", "TIME", "PID", "THREAD", "KIND", "EVENT", "DURATION"

bool cli_trace_log_recognise(byte_range contents)
{
    static const char first_key[] = "{\"time_ns\":", second_key[] = ",\"utc\":\"";
    char start[128] = "", heading[128];
    memcpy(start, contents.data, contents.size < sizeof start ? contents.size : sizeof start - 1);
    int length = snprintf(heading, sizeof heading, HEADING);
    const char *time = start + strlen(first_key);
    return contents.size == 0 || strncmp(start, heading, (size_t)length) == 0 ||
           (strncmp(start, first_key, strlen(first_key)) == 0 &&
            strstr(time, second_key) == time + strspn(time, "0123456789"));
}

void cli_trace_log_heading(const cli_trace_log *log)
{
    if (!log->as_json) {
        fprintf(log->out, HEADING);
        fputc('\n', log->out);
    }
}

static void write_columns(FILE *out, int pid, const trace_facts *facts, const char *kind,
                          const char *action)
{
    char time[32], process[16], thread[16] = "-";
    snprintf(time, sizeof time, "%" PRIu64 ".%06" PRIu64, facts->time_ns / CLI_SECOND,
             facts->time_ns % CLI_SECOND / 1000);
    snprintf(process, sizeof process, "%d", pid);
    if (facts->thread)
        snprintf(thread, sizeof thread, "%" PRIu32, facts->thread);
    units_text duration = units_format(UNIT_NANOSECONDS, facts->duration_ns);
    fprintf(out, COLUMNS, time, process, thread, kind, action,
            facts->duration_ns ? duration.text : "-");
}

static void write_untrusted(FILE *out, const char *before, const char *text)
{
    if (*text) {
        fputs(before, out);
        escape_write(out, text, strlen(text));
    }
}

static void write_text(FILE *out, int pid, const trace_event *event)
{
    const trace_facts *facts = &event->facts;
    write_columns(out, pid, facts, cli_trace_kind_names[facts->kind], action_names[facts->action]);
    write_untrusted(out, "", *event->name ? event->name : "-");
    write_untrusted(out, " in ", event->method);
    write_untrusted(out, ": ", event->message);
    if (facts->kind == TRACE_GC)
        fprintf(out, "%s%s, heap %s", facts->gc_flags & TRACE_GC_INDUCED ? ", induced" : "",
                facts->gc_flags & TRACE_GC_BACKGROUND ? ", background" : "",
                units_format(UNIT_BYTES, facts->heap_bytes).text);
    if (facts->failure)
        fprintf(out, " failed: %s (0x%08" PRIX32 ")", cameo_hr_name(CAMEO_HR(facts->failure)),
                (uint32_t)facts->failure);
    fputc('\n', out);
}

static json begin_line(const cli_trace_log *log, int pid, uint64_t time_ns, const char *kind)
{
    uint64_t unix_ns = log->start_unix_ns + time_ns;
    time_t seconds = (time_t)(unix_ns / CLI_SECOND);
    char utc[48];
    size_t length = strftime(utc, sizeof utc, "%Y-%m-%dT%H:%M:%S", gmtime(&seconds));
    snprintf(utc + length, sizeof utc - length, ".%06" PRIu64 "Z", unix_ns % CLI_SECOND / 1000);

    json line = {.to = sink_open(log->out)};
    json_begin_object(&line, NULL);
    json_integer(&line, "time_ns", time_ns);
    json_string(&line, "utc", utc);
    json_integer(&line, "pid", (uint64_t)pid);
    json_string(&line, "kind", kind);
    return line;
}

static void end_line(json *line)
{
    json_end_object(line);
    sink_write(line->to, "\n", 1);
    sink_close(line->to);
}

static void write_json(const cli_trace_log *log, int pid, const trace_event *event)
{
    const trace_facts *facts = &event->facts;
    json line = begin_line(log, pid, facts->time_ns, cli_trace_kind_names[facts->kind]);
    json_string(&line, "event", action_names[facts->action]);
    json_integer(&line, "thread", facts->thread);
    json_untrusted_string(&line, "name", event->name);
    if (facts->duration_ns)
        json_integer(&line, "duration_ns", facts->duration_ns);
    if (facts->kind == TRACE_EXCEPTION) {
        json_untrusted_string(&line, "method", event->method);
        json_untrusted_string(&line, "message", event->message);
    }
    if (facts->kind == TRACE_GC) {
        json_integer(&line, "generation", facts->generation);
        json_bool(&line, "induced", facts->gc_flags & TRACE_GC_INDUCED);
        json_bool(&line, "background", facts->gc_flags & TRACE_GC_BACKGROUND);
        json_integer(&line, "heap_bytes", facts->heap_bytes);
    }
    if (facts->failure) {
        char code[16];
        snprintf(code, sizeof code, "0x%08" PRIX32, (uint32_t)facts->failure);
        json_string(&line, "failure", code);
    }
    end_line(&line);
}

void cli_trace_log_event(const cli_trace_log *log, int pid, const trace_event *event)
{
    if (log->as_json)
        write_json(log, pid, event);
    else
        write_text(log->out, pid, event);
}

void cli_trace_log_gap(const cli_trace_log *log, int pid, uint64_t time_ns, uint64_t count)
{
    if (log->as_json) {
        json line = begin_line(log, pid, time_ns, "dropped");
        json_integer(&line, "count", count);
        end_line(&line);
    } else {
        write_columns(log->out, pid, &(trace_facts){.time_ns = time_ns}, "dropped", "-");
        fprintf(log->out, "%s events\n", units_format(UNIT_COUNT, count).text);
    }
}
