// Listens on a named pipe with a random name, open to our user and the program's.
// One pipe at a time waits for a client, always under the same descriptor.
#include "cli/session/listener.h"

#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/process/users.h"
#include "ipc/channel.h"
#include "posix/handles.h"
#include "util/command/str.h"

#include <errno.h>
#include <inttypes.h>
#include <io.h>
#include <sddl.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIPE_BYTES = 64 << 10
};

static PSECURITY_DESCRIPTOR describe_access(const cli_process *target)
{
    const char *us = cli_user_sid(cli_user_of(GetCurrentProcess()));
    const char *them = target && target->user ? cli_user_sid(target->user) : us;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (!us)
        return NULL;
    char *text =
        str_format("O:%sD:P(A;;FA;;;%s)(A;;0x%lx;;;%s)", us, us,
                   (DWORD)(FILE_GENERIC_READ | FILE_WRITE_DATA | FILE_WRITE_ATTRIBUTES), them);
    ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &descriptor, NULL);
    free(text);
    return descriptor;
}

static int make_pipe(const cli_listener *listener, DWORD flags)
{
    SECURITY_ATTRIBUTES access = {sizeof access, describe_access(listener->target), FALSE};
    const DWORD mode =
        PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE | PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS;
    HANDLE pipe = INVALID_HANDLE_VALUE;
    if (access.lpSecurityDescriptor)
        pipe = CreateNamedPipeA(strchr(listener->setting, '=') + 1, PIPE_ACCESS_DUPLEX | flags,
                                mode, PIPE_UNLIMITED_INSTANCES, PIPE_BYTES, PIPE_BYTES, 0, &access);
    int fd = posix_adopt(pipe);
    LocalFree(access.lpSecurityDescriptor);
    return fd;
}

bool cli_listener_open(cli_listener *listener, const cli_process *target)
{
    *listener = (cli_listener){.socket = -1, .target = target};
    uint64_t token[2];
    if (!cli_random(token, sizeof token))
        return false;
    listener->setting = str_permanent("CAMEO_CHANNEL=\\\\.\\pipe\\cameo-%016" PRIx64 "%016" PRIx64,
                                      token[0], token[1]);
    listener->socket = make_pipe(listener, FILE_FLAG_FIRST_PIPE_INSTANCE);
    if (listener->socket >= 0)
        return true;
    cli_error("cannot make a named pipe: %s", strerror(errno));
    cli_fix("run cameo outside any sandbox that forbids them");
    cli_listener_close(listener);
    return false;
}

int cli_listener_accept(const cli_listener *listener, int *pid)
{
    int next = make_pipe(listener, 0);
    if (next < 0)
        return -1;
    int channel = _dup(listener->socket);
    (void)_dup2(next, listener->socket);
    close(next);
    if (channel < 0)
        return -1;

    ULONG client = 0;
    channel_message greeting;
    if (channel_receive(channel, 0, &greeting) != CHANNEL_RECEIVED ||
        !GetNamedPipeClientProcessId(posix_handle(channel), &client) ||
        (listener->target && client != (ULONG)listener->target->pid)) {
        close(channel);
        return -1;
    }
    *pid = (int)client;
    return channel;
}

void cli_listener_close(cli_listener *listener)
{
    if (listener->socket >= 0)
        close(listener->socket);
    *listener = (cli_listener){.socket = -1};
}
