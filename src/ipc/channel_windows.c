// Implements the channel as a named pipe that keeps message bounds. The command's
// cli/session/listener_windows.c does the listening, since each client needs a pipe made for it.
// Calls posix/.
//
// A packet is a kind and its text. OUTPUT's text is the value of a handle, which the command has
// put in the agent's process. The agent's first packet is an empty PROGRESS, by which poll sees it.
#include "ipc/channel.h"
#include "posix/handles.h"

#include <aclapi.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CONNECT_TRIES = 100,
    CONNECT_WAIT_MS = 100
};

// The pipe's owner is asked, and not its server's process, which we may not be allowed to open.
static bool has_trusted_owner(HANDLE pipe)
{
    PSID owner = NULL;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (GetSecurityInfo(pipe, SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner, NULL, NULL,
                        NULL, &descriptor) != ERROR_SUCCESS)
        return false;
    TOKEN_USER *us = posix_token_information(GetCurrentProcess(), TokenUser);
    bool trusted = owner && ((us && EqualSid(owner, us->User.Sid)) ||
                             IsWellKnownSid(owner, WinBuiltinAdministratorsSid) ||
                             IsWellKnownSid(owner, WinLocalSystemSid));
    free(us);
    LocalFree(descriptor);
    return trusted;
}

static HANDLE open_pipe(const char *path)
{
    // The right to write in general would include the right to make more pipes of this name.
    const DWORD access = GENERIC_READ | FILE_WRITE_DATA | FILE_WRITE_ATTRIBUTES;
    for (int tries = 1;; tries++) {
        HANDLE pipe = CreateFileA(path, access, 0, NULL, OPEN_EXISTING,
                                  SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS, NULL);
        if (pipe != INVALID_HANDLE_VALUE || GetLastError() != ERROR_PIPE_BUSY ||
            tries == CONNECT_TRIES)
            return pipe;
        WaitNamedPipeA(path, CONNECT_WAIT_MS);
    }
}

int channel_connect(const char *path, channel_peer *peer)
{
    int fd = posix_adopt(open_pipe(path));
    if (fd < 0)
        return -1;
    HANDLE pipe = posix_handle(fd);
    DWORD mode = PIPE_READMODE_MESSAGE | PIPE_NOWAIT;
    ULONG pid = 0;
    if (!SetNamedPipeHandleState(pipe, &mode, NULL, NULL) ||
        !GetNamedPipeServerProcessId(pipe, &pid) || !channel_send(fd, CHANNEL_PROGRESS, NULL, -1)) {
        posix_last_error();
        close(fd);
        return -1;
    }
    *peer = (channel_peer){.pid = (int)pid, .is_trusted = has_trusted_owner(pipe)};
    return fd;
}

// The value of a copy of `file` in the client's process, or 0.
static uintptr_t give_to_client(HANDLE pipe, int file)
{
    ULONG pid = 0;
    HANDLE copy = NULL;
    HANDLE client = GetNamedPipeClientProcessId(pipe, &pid)
                        ? OpenProcess(PROCESS_DUP_HANDLE, FALSE, pid)
                        : NULL;
    if (!client)
        return 0;
    bool copied = DuplicateHandle(GetCurrentProcess(), posix_handle(file), client, &copy, 0, FALSE,
                                  DUPLICATE_SAME_ACCESS);
    CloseHandle(client);
    return copied ? (uintptr_t)copy : 0;
}

bool channel_send(int channel, channel_kind kind, const char *text, int file)
{
    HANDLE pipe = posix_handle(channel);
    char packet[1 + CHANNEL_MAX_TEXT + 1];
    if (file >= 0)
        (void)snprintf(packet, sizeof packet, "%c%llx", (char)kind, give_to_client(pipe, file));
    else
        (void)snprintf(packet, sizeof packet, "%c%s", (char)kind, text ? text : "");
    DWORD written = 0;
    return WriteFile(pipe, packet, (DWORD)strlen(packet), &written, NULL) && written > 0;
}

// An agent must not be able to name one of the command's own handles.
static int take_from_server(HANDLE pipe, const char *text)
{
    DWORD flags = 0;
    HANDLE file = (HANDLE)strtoull(text, NULL, 16);
    if (!file || !GetNamedPipeInfo(pipe, &flags, NULL, NULL, NULL) || flags & PIPE_SERVER_END)
        return -1;
    return posix_adopt(file);
}

channel_result channel_receive(int channel, int timeout_ms, channel_message *message)
{
    if (poll(&(struct pollfd){.fd = channel, .events = POLLIN}, 1, timeout_ms) <= 0)
        return CHANNEL_TIMED_OUT;
    HANDLE pipe = posix_handle(channel);
    char packet[1 + CHANNEL_MAX_TEXT];
    DWORD size = 0;
    if (!ReadFile(pipe, packet, sizeof packet, &size, NULL) || size == 0)
        return CHANNEL_CLOSED;

    message->kind = (channel_kind)packet[0];
    memcpy(message->text, packet + 1, size - 1);
    message->text[size - 1] = '\0';
    message->file = message->kind == CHANNEL_OUTPUT ? take_from_server(pipe, message->text) : -1;
    return CHANNEL_RECEIVED;
}
