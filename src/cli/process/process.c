// Finds a process by its id or its program's name, and frees its facts, on every system.
#include "cli/process/process.h"
#include "cli/base/message.h"
#include "cli/base/values.h"
#include "util/command/str.h"
#include "util/command_line.h"
#include "util/parse.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_LISTED = 10,
    START_UP_MS = 2000, // how long a new process may take to load the runtime
};

typedef struct {
    size_t count;
    int pid;          // the last one
    const char *list; // for a message
} matches;

static bool is_name_of(const char *name, const char *program)
{
    size_t length = strlen(program);
    return length > 0 && strncasecmp(name, program, length) == 0 &&
           (!name[length] || strcasecmp(name + length, ".dll") == 0 ||
            strcasecmp(name + length, ".exe") == 0);
}

static bool has_name(const cli_process *process, const char *name)
{
    char text[PROGRAM_TEXT_SIZE];
    name = str_base_name(name);
    return is_name_of(name, program_name(process->program, text)) ||
           is_name_of(name, program_file_name(process->program, text)) ||
           is_name_of(name, program_file_name(process->command_line, text));
}

static void add_match(matches *found, const cli_process *process)
{
    found->pid = process->pid;
    if (++found->count > MAX_LISTED)
        return;
    found->list = str_permanent("%s%s%d (%s)", found->list, *found->list ? ", " : "", process->pid,
                                process->program);
}

// `possible` gets the processes that may be .NET: those that we may not read, or have just started.
static void search(const char *name, matches *dotnet, matches *possible)
{
    size_t count = 0;
    int *ids = cli_process_list(&count);
    for (size_t i = 0; i < count; i++) {
        cli_process process;
        int error = cli_process_read(ids[i], &process);
        if (process.program && has_name(&process, name)) {
            if (process.is_dotnet)
                add_match(dotnet, &process);
            else if (error == EACCES || process.age_ms < START_UP_MS)
                add_match(possible, &process);
        }
        cli_process_free(&process);
    }
    free(ids);
}

static int find_by_name(const char *name, int *pid)
{
    matches dotnet = {.list = ""}, possible = {.list = ""};
    search(name, &dotnet, &possible);
    const matches *found = dotnet.count ? &dotnet : &possible;
    if (found->count == 0) {
        cli_error("no .NET process that cameo can see is named '%s'", name);
        cli_fix("give a name or a process id that `cameo ps` lists");
    } else if (found->count > 1) {
        cli_error("%zu processes are named '%s': %s%s", found->count, name, found->list,
                  found->count > MAX_LISTED ? ", ..." : "");
        cli_fix("give the id of one of them; `cameo ps` shows their arguments");
    }
    *pid = found->pid;
    return found->count == 1 ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}

int cli_process_find(const char *text, int *pid)
{
    const char *name = str_keep(str_trim(text));
    if (name[strspn(name, "0123456789-," PARSE_BLANKS)])
        return find_by_name(name, pid);
    uint64_t number = 0;
    if (strpbrk(name, "," PARSE_BLANKS))
        cli_fail("give one of them; `cameo ps` shows which is which", "'%s' is several process ids",
                 name);
    else if (!cli_parse_number(name, 1, INT_MAX, &number))
        cli_fail("give one of the numbers that `cameo ps` lists", "'%s' is not a process id", name);
    *pid = (int)number;
    return number ? CLI_EXIT_OK : CLI_EXIT_USAGE;
}

void cli_process_free(cli_process *process)
{
    free(process->command_line);
    free(process->program);
    free(process->runtime_path);
    free(process->temp_folder);
    free(process->environment);
    *process = (cli_process){0};
}
