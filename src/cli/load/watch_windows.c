// Starts or watches one program, on Windows, where a Ctrl+C goes to all who share the console and
// so needs no passing on.
#include "cli/base/shell.h"
#include "cli/load/watch.h"
#include "posix/handles.h"
#include "util/command/str.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIVE_CHECK_MS = 100
};

static HANDLE child, main_thread;
static const cli_process *attached;
static atomic_int interruptions;

static BOOL WINAPI on_console_event(DWORD event)
{
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        return FALSE;
    if (!attached)
        return TRUE;
    poll_interrupt(main_thread);
    return interruptions++ == 0;
}

static char *join_words(char *const *program)
{
    char *line = NULL;
    for (; *program; program++)
        str_join(&line, " ", cli_windows_word(*program));
    return line;
}

/// The changes are made to our own environment, since the system knows which names are the same.
static void change_environment(const cli_environment *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        char *name = str_keep(str_copy(changes->changes[i])), *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        SetEnvironmentVariableA(name, value);
    }
}

int cli_watch_start(char *const *program, const cli_environment *changes)
{
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started;
    char *line = join_words(program);
    change_environment(changes);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    fflush(NULL);
    bool ok = CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started);
    int error = ok ? 0 : posix_last_error();
    free(line);
    if (!ok) {
        cli_watch_finish();
        errno = error;
        return 0;
    }
    CloseHandle(started.hThread);
    child = started.hProcess;
    return (int)started.dwProcessId;
}

void cli_watch_attach(const cli_process *process)
{
    attached = process;
    if (!main_thread)
        main_thread = OpenThread(THREAD_SET_CONTEXT, FALSE, GetCurrentThreadId());
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void cli_watch_poll(struct pollfd *channels, size_t count, int timeout_ms)
{
    poll(channels, count,
         timeout_ms < 0 || timeout_ms > ALIVE_CHECK_MS ? ALIVE_CHECK_MS : timeout_ms);
}

bool cli_watch_was_signalled(void)
{
    return interruptions > 0;
}

bool cli_watch_was_interrupted(void)
{
    return interruptions > 0;
}

bool cli_watch_has_ended(void)
{
    return attached ? !cli_process_is_alive(attached)
                    : WaitForSingleObject(child, 0) != WAIT_TIMEOUT;
}

bool cli_watch_ends_as_another_user(void)
{
    return false; // a process cannot change its user
}

int cli_watch_finish(void)
{
    DWORD status = 0;
    if (child) {
        WaitForSingleObject(child, INFINITE);
        GetExitCodeProcess(child, &status);
        CloseHandle(child);
    }
    SetConsoleCtrlHandler(on_console_event, FALSE);
    child = NULL;
    attached = NULL;
    interruptions = 0;
    return (int)status;
}
