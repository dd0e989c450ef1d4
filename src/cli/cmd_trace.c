// `cameo trace`: a live log of what the runtime does.
#include "cli/base/mapped_file.h"
#include "cli/base/message.h"
#include "cli/base/values.h"
#include "cli/session/session.h"
#include "cli/trace/output.h"
#include "cli/trace/reader.h"
#include "ipc/profilers.h"
#include "util/command/str.h"
#include "util/command/units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *output; // the value of -o, or NULL
    const char *path;   // NULL for a standard stream
    cli_output out;
    bool as_json, is_attach, has_started, is_stuck;
    cli_trace_reader *reader;
} trace;

static bool read_kinds(const cli_args *args, uint32_t *kinds)
{
    const uint32_t all = UINT32_C(1) << TRACE_KIND_COUNT;
    if (!cli_read_event_lists(args, cli_trace_kind_names, kinds))
        return false;
    *kinds = *kinds & all ? all - 1 : *kinds ? *kinds : UINT32_C(1) << TRACE_ASSEMBLY;
    return true;
}

static void close_log(trace *t)
{
    if (t->path && t->out.file)
        fclose(t->out.file);
    if (t->out.created && !t->has_started)
        remove(t->out.created);
    t->out = (cli_output){0};
}

static bool is_earlier_log(const char *path)
{
    byte_range contents;
    bool is_log =
        cli_map_file(cli_open_for_mapping(path), &contents) && cli_trace_log_recognise(contents);
    cli_unmap_file(&contents);
    return is_log;
}

static bool open_log_file(trace *t, const char *path)
{
    const char *failure = cli_output_open(path, &t->out);
    if (failure)
        return cli_fail("give -o another path, in a folder that you can write to",
                        "cannot write to %s: %s", path, failure);
    t->path = path;
    if (t->out.is_stream || t->out.created || is_earlier_log(path))
        return true;
    cli_error("will not replace %s: it is not an earlier output of this command", path);
    cli_fix("give -o another name, or remove that file first");
    close_log(t);
    return false;
}

static bool open_log(void *context)
{
    trace *t = context;
    if (t->output && strcmp(t->output, "-") != 0)
        return open_log_file(t, t->output);
    // A program that we start owns standard output. Whole lines keep ours apart from its own.
    t->out.file = t->output || t->is_attach ? stdout : stderr;
    static char line[BUFSIZ];
    setvbuf(t->out.file, line, _IOLBF, sizeof line);
    return true;
}

static int open_ring(void *context, const cli_agent *agent)
{
    trace *t = context;
    if (!t->reader) {
        if (t->path)
            cli_output_truncate(&t->out);
        t->has_started = true;
        t->reader = cli_trace_reader_start(t->out.file, t->as_json);
    }
    return t->reader ? cli_trace_reader_add(t->reader, agent->pid) : -1;
}

static bool on_finished(void *context)
{
    trace *t = context;
    if (!t->reader)
        return true;
    cli_trace_totals totals = cli_trace_reader_finish(t->reader);
    t->reader = NULL;
    if ((t->is_stuck = totals.is_stuck)) {
        if (t->out.file != stderr)
            cli_fail("write it to a file, with -o",
                     "the trace's end is lost: nothing is reading %s",
                     t->path ? t->path : "standard output");
        return false;
    }
    // A reader that exits early, as `head` does, is not a failure.
    if (totals.write_error == EPIPE) {
        clearerr(t->out.file);
        return true;
    }
    if (totals.write_error) {
        cli_error("the trace ended early: cannot write to %s: %s", t->path ? t->path : "its stream",
                  strerror(totals.write_error));
        cli_fix(totals.write_error == EFBIG ? "raise the limit on a file's size, `ulimit -f`"
                                            : "free some space, or give -o another path");
        return false;
    }
    if (totals.dropped && (t->out.file != stderr || !t->as_json)) {
        cli_warning("%s events were dropped, because they came faster than the log was read",
                    units_format(UNIT_COUNT, totals.dropped).text);
        cli_fix("write to a file with -o, or choose fewer with -e, --include and --exclude");
    }
    close_log(t); // after -d, the program may run on for days
    if (t->path)
        cli_note("wrote %s event%s to %s", units_format(UNIT_COUNT, totals.events).text,
                 totals.events == 1 ? "" : "s", t->path);
    return true;
}

static int run(const cli_args *args)
{
    uint32_t kinds = 0;
    uint64_t duration_ns = 0;
    const char *include, *exclude;
    if (!read_kinds(args, &kinds) || !cli_read_duration(args, &duration_ns) ||
        !cli_read_patterns(args, "include", &include) ||
        !cli_read_patterns(args, "exclude", &exclude))
        return CLI_EXIT_USAGE;
    const char *settings[] = {str_permanent(TRACE_KINDS_SETTING "=%u", (unsigned)kinds),
                              str_permanent(TRACE_INCLUDE_SETTING "=%s", include ? include : ""),
                              str_permanent(TRACE_EXCLUDE_SETTING "=%s", exclude ? exclude : ""),
                              NULL};
    trace t = {.output = cli_value(args, "output"),
               .as_json = cli_flag(args, "json"),
               .is_attach = !args->program};
    int status = cli_session_run(args, &(cli_job){.guid = AGENT_TRACE_GUID,
                                                  .activity = "tracing",
                                                  .settings = settings,
                                                  .duration_ns = duration_ns,
                                                  .context = &t,
                                                  .prepare = open_log,
                                                  .open_output = open_ring,
                                                  .on_finished = on_finished});
    on_finished(&t); // if an agent never stopped, the reader is still writing
    if (t.is_stuck)
        _Exit(status == CLI_EXIT_OK ? CLI_EXIT_FAILURE : status); // exit would wait to flush
    close_log(&t);
    return status;
}

const cli_command cli_trace_command = {
    .name = "trace",
    .summary = "log loads, compilations, threads, GCs and exceptions as they happen",
    .examples = "cameo trace -- dotnet app.dll\n"
                "cameo trace -e jit,class --include MyApp. -- dotnet run\n"
                "cameo trace -e exception,gc --json -p 1234 | jq .name\n",
    .usage = "[OPTIONS] (-p PID | -- CMD...)",
    .details =
        "The log goes to standard output with -p. With a command it goes to standard error,\n"
        "as the program keeps standard output. The program never waits for the log: events\n"
        "that do not fit in 8 MB of backlog are dropped and counted.\n",
    .options =
        (const cli_option[]){
            {"events", 'e', "KINDS",
             "assembly (default), module, class, jit, thread, gc,\nexception or all, joined by "
             "commas"},
            {"pid", 'p', "PID", "trace a running process, by its id or its program's name"},
            {"duration", 'd', "TIME", "stop after this long, leaving the program running"},
            {"include", 0, "TEXT",
             "only names that hold TEXT, in either case;\n* is any text; may be repeated"},
            {"exclude", 0, "TEXT", "no names that hold TEXT; may be repeated"},
            {"json", 0, NULL, "a JSON object on each line"},
            {"output", 'o', "FILE", "write the log to FILE; - is standard output"},
            {0},
        },
    .takes_program = true,
    .run = run,
};
