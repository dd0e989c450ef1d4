// Reads another process's facts, on Windows.
#include "cli/base/mapped_file.h"
#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/process/process.h"
#include "cli/process/users.h"
#include "util/command/memory.h"
#include "util/command/str.h"
#include "util/command_line.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
// These need windows.h first.
#include <psapi.h>
#include <winternl.h>

enum {
    PATH_UNITS = 32768,
    MAX_MODULES = 4096,
    MAX_PROCESSES = 65536,
    MAX_ENVIRONMENT_BYTES = 1 << 24,
};

/// The 64-bit RTL_USER_PROCESS_PARAMETERS, of which winternl.h shows only the start.
typedef struct {
    RTL_USER_PROCESS_PARAMETERS known;
    const void *environment;
    char between[0x3f0 - 0x88];
    size_t environment_size;
} parameters;

static HANDLE open_to_read(int pid)
{
    return OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, (DWORD)pid);
}

/// `units` of UTF-16 as UTF-8, NULs and all, with one more NUL after them.
static char *to_utf8(const wchar_t *text, size_t units, size_t *size)
{
    char *utf8 = memory_new(3 * units + 1, 1);
    int length =
        WideCharToMultiByte(CP_UTF8, 0, text, (int)units, utf8, 3 * (int)units, NULL, NULL);
    if (size)
        *size = (size_t)length;
    return utf8;
}

/// Text from the process's memory, or "" if it cannot be read.
static char *read_text(HANDLE handle, const void *address, size_t bytes, size_t *size)
{
    wchar_t *text = memory_new(bytes, 1);
    bool was_read = ReadProcessMemory(handle, address, text, bytes, NULL);
    char *utf8 = to_utf8(text, was_read ? bytes / sizeof *text : 0, size);
    free(text);
    return utf8;
}

static parameters read_parameters(HANDLE handle)
{
    PROCESS_BASIC_INFORMATION basic;
    PEB block;
    parameters found;
    if (NtQueryInformationProcess(handle, ProcessBasicInformation, &basic, sizeof basic, NULL) <
            0 ||
        !ReadProcessMemory(handle, basic.PebBaseAddress, &block, sizeof block, NULL) ||
        !ReadProcessMemory(handle, block.ProcessParameters, &found, sizeof found, NULL))
        return (parameters){0};
    return found;
}

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

/// Reads the start time and the user, which need few rights. Returns 0, ESRCH or EACCES.
static int read_identity(cli_process *process)
{
    HANDLE handle =
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, (DWORD)process->pid);
    if (!handle)
        return GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ESRCH;
    FILETIME start, now, unused;
    // Windows ignores the two lowest bits of an id.
    bool found = GetProcessId(handle) == (DWORD)process->pid &&
                 WaitForSingleObject(handle, 0) == WAIT_TIMEOUT &&
                 GetProcessTimes(handle, &start, &unused, &unused, &unused);
    if (found) {
        GetSystemTimeAsFileTime(&now);
        process->start_key = ticks_of(start);
        process->age_ms = (ticks_of(now) - ticks_of(start)) / 10000;
        process->user = cli_user_of(handle);
    }
    CloseHandle(handle);
    return found ? 0 : ESRCH;
}

static cli_binary describe_executable(HANDLE handle)
{
    static wchar_t wide[PATH_UNITS];
    DWORD units = PATH_UNITS;
    if (!QueryFullProcessImageNameW(handle, 0, wide, &units))
        return (cli_binary){0};
    char *path = to_utf8(wide, units, NULL);
    cli_binary executable = cli_describe_path(path);
    free(path);
    return executable;
}

int cli_process_read(int pid, cli_process *process)
{
    *process = (cli_process){.pid = pid, .inner_pid = pid, .command_line = str_copy("?")};
    int error = read_identity(process);
    HANDLE handle = error ? NULL : open_to_read(pid);
    if (!handle)
        return error ? error : EACCES;

    parameters start = read_parameters(handle);
    free(process->command_line);
    process->command_line =
        read_text(handle, start.known.CommandLine.Buffer, start.known.CommandLine.Length, NULL);
    char program[PROGRAM_TEXT_SIZE];
    process->program = str_copy(program_describe_line(process->command_line, program));
    process->executable = describe_executable(handle);
    process->runtime_path = cli_process_find_mapping(process, "coreclr.dll");
    process->is_dotnet = process->runtime_path || process->executable.holds_runtime;
    if (process->is_dotnet) {
        process->temp_folder = str_copy("\\\\.\\pipe");
        process->environment =
            read_text(handle, start.environment, min(start.environment_size, MAX_ENVIRONMENT_BYTES),
                      &process->environment_size);
    }
    CloseHandle(handle);
    return 0;
}

bool cli_process_open(int pid, cli_process *process)
{
    int error = cli_process_read(pid, process);
    if (error == ESRCH)
        return cli_fail("`cameo ps` lists the .NET processes", "there is no process %d", pid);
    if (error)
        return cli_fail("run cameo as administrator",
                        "process %d belongs to another user, or has more privileges than we do",
                        pid);
    if (!process->is_dotnet && str_keep(cli_process_find_mapping(process, "clr.dll")))
        return cli_fail("start it under the profiler, with `cameo run` or `cameo env --framework`",
                        "process %d runs on .NET Framework, which has no diagnostics pipe", pid);
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int *cli_process_list(size_t *count)
{
    DWORD *ids = memory_new(MAX_PROCESSES, sizeof *ids), bytes = 0;
    EnumProcesses(ids, MAX_PROCESSES * sizeof *ids, &bytes);
    *count = bytes / sizeof *ids;
    memory_sort(ids, *count, sizeof *ids, compare_ids);
    return (int *)ids;
}

bool cli_process_is_alive(const cli_process *process)
{
    cli_process now = {.pid = process->pid};
    return read_identity(&now) == 0 && now.start_key == process->start_key;
}

const char *cli_process_variable(const cli_process *process, const char *name)
{
    size_t length = strlen(name);
    // An empty entry ends the list; stale ones may lie beyond it.
    for (size_t at = 0; at < process->environment_size && process->environment[at];) {
        const char *entry = process->environment + at;
        if (_strnicmp(entry, name, length) == 0 && entry[length] == '=')
            return entry + length + 1;
        at += strlen(entry) + 1;
    }
    return NULL;
}

char *cli_process_find_mapping(const cli_process *process, const char *name)
{
    static HMODULE modules[MAX_MODULES];
    static wchar_t wide[PATH_UNITS];
    HANDLE handle = open_to_read(process->pid);
    if (!handle)
        return NULL;
    DWORD bytes = 0;
    EnumProcessModulesEx(handle, modules, sizeof modules, &bytes, LIST_MODULES_ALL);
    char *found = NULL;
    for (size_t i = 0; !found && i < min(bytes / sizeof(HMODULE), MAX_MODULES); i++) {
        char *path =
            to_utf8(wide, GetModuleFileNameExW(handle, modules[i], wide, PATH_UNITS), NULL);
        if (_stricmp(cli_file_name(path), name) == 0)
            found = path;
        else
            free(path);
    }
    CloseHandle(handle);
    return found;
}
