// `cameo ps`: lists the .NET processes. It only reads: no process is sent anything.
#include "cli/base/mapped_file.h"
#include "cli/base/message.h"
#include "cli/base/options.h"
#include "cli/base/platform_text.h"
#include "cli/process/diagnostics.h"
#include "cli/process/target_files.h"
#include "cli/process/users.h"
#include "util/command/escape.h"
#include "util/command/json.h"
#include "util/command/str.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define COLUMNS "%7s  %-10s %-9s %-7s "

typedef struct {
    int pid;
    const char *user, *version, *attach, *command; // safe to show
} row;

static const char *version_from_folder(const char *path)
{
    static const char shared[] = "Microsoft.NETCore.App";
    const char *folder = strstr(path, shared);
    if (!folder || !folder[strlen(shared)])
        return NULL;
    const char *version = folder + strlen(shared) + 1;
    if (!isdigit((unsigned char)*version))
        return NULL;
    return str_permanent("%.*s", (int)strcspn(version, "/\\"), version);
}

/// The runtime carries its file version, whose first two numbers are the product's.
static const char *version_from_contents(byte_range file)
{
    size_t start = cli_find_text(file, 0, "@(#)Version "), end = start;
    for (int dots = 0; start && end < file.size; end++)
        if (!isdigit(file.data[end]) && (file.data[end] != '.' || ++dots == 2))
            break;
    return end > start ? str_permanent("%.*s", (int)(end - start), file.data + start) : NULL;
}

/// "10.0.0" for a shared runtime, "10.0" for a self-contained program, or "?". Untrusted text.
static const char *runtime_version(const cli_process *process)
{
    const char *version = process->runtime_path ? version_from_folder(process->runtime_path) : NULL;
    byte_range file;
    if (!version && cli_map_file(cli_target_open_runtime(process), &file)) {
        version = version_from_contents(file);
        cli_unmap_file(&file);
    }
    return version ? version : "?";
}

static const char *attach_state(const cli_process *process)
{
    if (cli_diagnostics_check(process) != CLI_DIAGNOSTICS_OPEN)
        return "no";
    return process->is_stopped ? "stopped" : "yes";
}

static row describe(const cli_process *process)
{
    return (row){process->pid, escape_permanent(cli_user_name(process->user)),
                 escape_permanent(runtime_version(process)), attach_state(process),
                 escape_permanent(process->command_line)};
}

static void print_json(const row *process)
{
    json line = {.to = sink_open(stdout)};
    json_begin_object(&line, NULL);
    json_integer(&line, "pid", (uint64_t)process->pid);
    json_string(&line, "user", process->user);
    json_string(&line, "runtime", process->version);
    json_string(&line, "attach", process->attach);
    json_string(&line, "command", process->command);
    json_end_object(&line);
    sink_close(line.to);
    putchar('\n');
}

static void print_text(const row *process, bool is_first)
{
    if (is_first)
        printf(COLUMNS "COMMAND\n", "PID", "USER", "RUNTIME", "ATTACH");
    const char *pid = str_permanent("%d", process->pid);
    printf(COLUMNS "%s\n", pid, process->user, process->version, process->attach, process->command);
}

static int run(const cli_args *args)
{
    size_t count = 0, shown = 0, hidden = 0;
    int *ids = cli_process_list(&count);
    for (size_t i = 0; i < count; i++) {
        cli_process process;
        // Kernel threads have no command line.
        hidden += cli_process_read(ids[i], &process) == EACCES && *process.command_line;
        if (process.is_dotnet) {
            row found = describe(&process);
            if (cli_flag(args, "json"))
                print_json(&found);
            else
                print_text(&found, shown == 0);
            shown++;
        }
        cli_process_free(&process);
    }
    free(ids);
    if (shown == 0)
        cli_note("no .NET process is visible%s",
                 hidden ? "; " CLI_PS_AS_ROOT " also sees those of other users" : "");
    return CLI_EXIT_OK;
}

const cli_command cli_ps_command = {
    .name = "ps",
    .summary = "list the running .NET processes",
    .examples = "cameo ps\n" CLI_SUDO "cameo ps --json\n",
    .usage = "[--json]",
    .details = CLI_PS_VISIBILITY " ATTACH is\n"
                                 "\"no\" for a process with no diagnostics " CLI_SOCKET
                                 ": `cameo trace -p PID` says why.\n",
    .options =
        (const cli_option[]){
            {"json", 0, NULL, "a JSON object on each line"},
            {0},
        },
    .run = run,
};
