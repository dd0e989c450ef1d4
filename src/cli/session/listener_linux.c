// The agents' socket, in a new folder that only the program can find or enter.
#include "cli/session/listener.h"

#include "cli/base/message.h"
#include "cli/base/private_folder.h"
#include "ipc/channel.h"
#include "util/command/str.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOCKET_NAME "channel"

// Through the descriptor, since /proc/net/unix shows every user the path that a socket is bound to.
static int listen_in(int folder)
{
    return channel_listen(str_permanent("/proc/self/fd/%d/" SOCKET_NAME, folder));
}

// The program may change its user before it starts .NET.
static int listen_for_any_user(const char *path)
{
    int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    int fd = listen_in(folder), error = errno;
    if (fd >= 0)
        (void)fchmodat(folder, SOCKET_NAME, 0666, 0);
    close(folder);
    errno = error;
    return fd;
}

bool cli_listener_open(cli_listener *listener, const cli_process *target)
{
    *listener = (cli_listener){.socket = -1, .target = target};
    if (target) {
        if (!cli_target_folder_make(target, false, &listener->target_folder))
            return false;
        cli_target_switch_user(target);
        listener->socket = listen_in(listener->target_folder.fd);
        cli_target_restore_user();
    } else {
        if (!(listener->own_folder = cli_private_folder_make()))
            return false;
        listener->socket = listen_for_any_user(listener->own_folder);
    }

    const char *folder = target ? listener->target_folder.path : listener->own_folder;
    if (listener->socket < 0) {
        cli_error("cannot make a socket in %s: %s", folder, strerror(errno));
        cli_fix("set %s to a folder on a local file system",
                target ? "the program's TMPDIR" : "TMPDIR");
        cli_listener_close(listener);
        return false;
    }
    listener->setting = str_permanent("CAMEO_CHANNEL=%s/" SOCKET_NAME, folder);
    return true;
}

int cli_listener_accept(const cli_listener *listener, int *pid)
{
    channel_peer peer;
    int channel = channel_accept(listener->socket, &peer);
    if (channel < 0)
        return -1;
    if (listener->target && peer.pid != listener->target->pid) {
        close(channel);
        return -1;
    }
    *pid = peer.pid;
    return channel;
}

void cli_listener_close(cli_listener *listener)
{
    if (listener->socket >= 0)
        close(listener->socket);
    if (listener->target_folder.path)
        cli_target_folder_remove(&listener->target_folder, SOCKET_NAME);
    if (listener->own_folder)
        cli_private_folder_remove(listener->own_folder, SOCKET_NAME);
    *listener = (cli_listener){.socket = -1};
}
