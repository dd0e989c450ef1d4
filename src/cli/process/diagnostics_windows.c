// Sends a request to a process's diagnostics pipe, and reads the reply.
#include "cli/base/system.h"
#include "cli/process/diagnostics.h"
#include "posix/handles.h"

#include <errno.h>
#include <stdio.h>

enum {
    RETRY_MS = 10,
    MISSING_TRIES = 5, // the runtime may have no pipe for a moment, between two callers
};

typedef struct {
    char text[64];
} pipe_name;

static pipe_name name_of(const cli_process *process)
{
    pipe_name name;
    snprintf(name.text, sizeof name.text, "\\\\.\\pipe\\dotnet-diagnostic-%d", process->pid);
    return name;
}

cli_diagnostics_state cli_diagnostics_check(const cli_process *process)
{
    for (int i = 0; i < MISSING_TRIES; i++, cli_sleep_ms(RETRY_MS))
        if (WaitNamedPipeA(name_of(process).text, 1) || GetLastError() != ERROR_FILE_NOT_FOUND)
            return CLI_DIAGNOSTICS_OPEN;
    return CLI_DIAGNOSTICS_ABSENT;
}

static int connect_to(const cli_process *process, uint64_t deadline, HANDLE *pipe)
{
    // The name is predictable, so its server is kept from acting as our user, and then checked.
    const DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
    for (int missing = 0;;) {
        *pipe = CreateFileA(name_of(process).text, GENERIC_READ | GENERIC_WRITE, 0, NULL,
                            OPEN_EXISTING, flags, NULL);
        if (*pipe != INVALID_HANDLE_VALUE)
            break;
        if (GetLastError() != ERROR_PIPE_BUSY && ++missing == MISSING_TRIES)
            return posix_last_error();
        if (cli_ms_until(deadline) == 0)
            return ETIMEDOUT;
        if (SleepEx(RETRY_MS, TRUE) == WAIT_IO_COMPLETION)
            return EINTR;
    }
    ULONG server = 0;
    return GetNamedPipeServerProcessId(*pipe, &server) && server == (ULONG)process->pid ? 0 : EPERM;
}

/// Waits for a read or a write that was just asked for, and adds its size to `*done`.
static int finish(HANDLE pipe, OVERLAPPED *transfer, BOOL is_over, uint64_t deadline, size_t *done)
{
    if (!is_over && GetLastError() != ERROR_IO_PENDING)
        return EPIPE;
    DWORD wait = WaitForSingleObjectEx(transfer->hEvent, (DWORD)cli_ms_until(deadline), TRUE);
    if (wait != WAIT_OBJECT_0)
        CancelIo(pipe);
    DWORD size = 0;
    if (!GetOverlappedResult(pipe, transfer, &size, TRUE) || size == 0)
        return wait == WAIT_TIMEOUT ? ETIMEDOUT : wait == WAIT_IO_COMPLETION ? EINTR : EPIPE;
    *done += size;
    return 0;
}

int cli_diagnostics_exchange(const cli_process *process, const uint8_t *request, size_t size,
                             uint8_t *reply, size_t reply_size, uint32_t timeout_ms)
{
    uint64_t deadline = cli_now_ns() + (uint64_t)timeout_ms * 1000000;
    OVERLAPPED transfer = {.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL)};
    if (!transfer.hEvent)
        return posix_last_error();
    HANDLE pipe;
    int error = connect_to(process, deadline, &pipe);
    for (size_t done = 0; !error && done < size;) {
        BOOL is_over = WriteFile(pipe, request + done, (DWORD)(size - done), NULL, &transfer);
        error = finish(pipe, &transfer, is_over, deadline, &done);
    }
    for (size_t done = 0; !error && done < reply_size;) {
        BOOL is_over = ReadFile(pipe, reply + done, (DWORD)(reply_size - done), NULL, &transfer);
        error = finish(pipe, &transfer, is_over, deadline, &done);
    }
    if (pipe != INVALID_HANDLE_VALUE)
        CloseHandle(pipe);
    CloseHandle(transfer.hEvent);
    return error;
}
