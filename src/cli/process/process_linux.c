// Reads another process's facts from /proc.
#include "cli/base/mapped_file.h"
#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/process/proc.h"
#include "cli/process/process.h"
#include "cli/process/users.h"
#include "util/command/str.h"
#include "util/command_line.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/// Reads the state letter and the start time. False if the process has ended.
static bool read_stat(int pid, char *state, uint64_t *start_key)
{
    enum {
        STATE_FIELD = 3,
        START_TIME_FIELD = 22
    };
    char *text = cli_proc_read(pid, "stat", NULL);
    // The second field is the name, which may itself hold spaces and brackets.
    const char *field = text ? strrchr(text, ')') : NULL;
    for (int i = STATE_FIELD; field && i <= START_TIME_FIELD; i++) {
        field = strchr(field + 1, ' ');
        if (field && i == STATE_FIELD)
            *state = field[1];
    }
    if (field)
        *start_key = strtoull(field, NULL, 10);
    bool is_alive = field && *state != 'Z' && *state != 'X';
    free(text);
    return is_alive;
}

/// The last number on the line that starts with `label`.
static unsigned long last_number(const char *status, const char *label, unsigned long otherwise)
{
    const char *line = strstr(status, label);
    if (!line)
        return otherwise;
    const char *number = line + 1 + strcspn(line + 1, "\n");
    while (number > line && number[-1] != '\t')
        number--;
    return strtoul(number, NULL, 10);
}

int cli_process_inner_id(int id)
{
    char *status = cli_proc_read(id, "status", NULL);
    int inner_id = status ? (int)last_number(status, "\nNSpid:", (unsigned long)id) : 0;
    free(status);
    return inner_id;
}

static uint64_t age_ms(uint64_t start_ticks)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    uint64_t now_ms = (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
    return now_ms - start_ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
}

static bool read_identity(cli_process *process)
{
    char state = 0;
    char *status = cli_proc_read(process->pid, "status", NULL);
    // A thread's id has a folder in /proc too.
    bool found = status && last_number(status, "\nTgid:", 0) == (unsigned long)process->pid &&
                 read_stat(process->pid, &state, &process->start_key);
    if (found) {
        process->user = (unsigned)last_number(status, "\nUid:", 0);
        process->group = (unsigned)last_number(status, "\nGid:", 0);
        process->inner_pid = (int)last_number(status, "\nNSpid:", (unsigned long)process->pid);
        process->age_ms = age_ms(process->start_key);
        process->is_stopped = state == 'T' || state == 't';
    }
    free(status);
    return found;
}

static void read_command_line(cli_process *process)
{
    size_t size = 0;
    char *text = cli_proc_read(process->pid, "cmdline", &size);
    text = text ? text : str_copy("");
    char link[PATH_MAX] = "", program[PROGRAM_TEXT_SIZE];
    bool is_host =
        readlink(cli_proc_path_of(process->pid, "exe").text, link, sizeof link - 1) > 0 &&
        strcmp(cli_file_name(link), "dotnet") == 0;
    size_t first = strlen(text) < size ? strlen(text) + 1 : size;
    process->program =
        str_copy(program_describe(is_host ? "dotnet" : text, text + first, size - first, program));
    for (size_t i = 0; i + 1 < size; i++)
        if (text[i] == '\0')
            text[i] = ' ';
    process->command_line = text;
}

/// Only a process that holds the runtime has its environment read.
static void read_runtime_facts(cli_process *process)
{
    process->has_own_files =
        !cli_is_same_file("/proc/self/ns/mnt", cli_proc_path_of(process->pid, "ns/mnt").text) ||
        !cli_is_same_file("/", cli_proc_path_of(process->pid, "root").text);
    process->environment = cli_proc_read(process->pid, "environ", &process->environment_size);
    const char *temp = cli_process_variable(process, "TMPDIR");
    process->temp_folder = str_copy(temp && *temp ? temp : "/tmp");
}

int cli_process_read(int pid, cli_process *process)
{
    *process = (cli_process){.pid = pid};
    if (!read_identity(process))
        return ESRCH;
    read_command_line(process);
    int executable = cli_open_for_mapping(cli_proc_path_of(pid, "exe").text);
    if (executable < 0 && errno != ENOENT)
        return EACCES;
    process->executable = cli_describe_file(executable);
    process->runtime_path = cli_process_find_mapping(process, "libcoreclr.so");
    process->is_dotnet = process->runtime_path || process->executable.holds_runtime;
    if (process->is_dotnet)
        read_runtime_facts(process);
    return 0;
}

bool cli_process_open(int pid, cli_process *process)
{
    int error = cli_process_read(pid, process);
    if (error == ESRCH) {
        cli_error("there is no process %d", pid);
        cli_fix("`cameo ps` lists the .NET processes");
    } else if (error && process->user != geteuid()) {
        const char *owner = cli_user_name(process->user);
        cli_error("process %d belongs to another user, %s", pid, owner);
        cli_fix("run cameo as %s, or with sudo; root in a container needs SYS_PTRACE", owner);
    } else if (error) {
        cli_error("the system does not let us look at process %d, which has more privileges", pid);
        cli_fix("run cameo with sudo; root in a container needs SYS_PTRACE");
    }
    return error == 0;
}

int *cli_process_list(size_t *count)
{
    return cli_proc_list("/proc", count); // the kernel lists them in order
}

bool cli_process_is_alive(const cli_process *process)
{
    char state = 0;
    uint64_t start_key = 0;
    return read_stat(process->pid, &state, &start_key) && start_key == process->start_key;
}

const char *cli_process_variable(const cli_process *process, const char *name)
{
    size_t length = strlen(name);
    for (size_t at = 0; at < process->environment_size;) {
        const char *entry = process->environment + at;
        if (strncmp(entry, name, length) == 0 && entry[length] == '=')
            return entry + length + 1;
        at += strlen(entry) + 1;
    }
    return NULL;
}

char *cli_process_find_mapping(const cli_process *process, const char *name)
{
    char *maps = cli_proc_read(process->pid, "maps", NULL), *found = NULL;
    for (char *rest = maps, *line; !found && (line = strsep(&rest, "\n"));) {
        if (str_ends_with(line, " (deleted)"))
            *strrchr(line, ' ') = '\0';
        const char *path = strchr(line, '/');
        if (path && strcmp(cli_file_name(path), name) == 0)
            found = str_copy(path);
    }
    free(maps);
    return found;
}
