// What comes over a socket: the runtime's reply to an attach, and a message on the agent's channel.
// The input is a size of fragment, then the bytes. They come in such fragments, over real sockets
// that this process holds both ends of, and only a whole reply that says so counts as success.
#include "fuzz.h"

#include "cli/load/attach_message.h"
#include "cli/process/diagnostics.h"
#include "ipc/channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static char folder[64];
static struct sockaddr_un address = {.sun_family = AF_UNIX};
static int listener = -1, served = -1;
static fuzz_input unsent;
static size_t fragment_size;

static void remove_socket(void)
{
    unlink(address.sun_path);
    rmdir(folder);
}

static void listen_as_a_runtime(void)
{
    snprintf(folder, sizeof folder, "%s/fuzz-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    CHECK(mkdtemp(folder));
    snprintf(address.sun_path, sizeof address.sun_path, "%s/dotnet-diagnostic-%d-0-socket", folder,
             getpid());
    listener = socket(AF_UNIX, SOCK_STREAM, 0);
    CHECK(bind(listener, (struct sockaddr *)&address, sizeof address) == 0);
    CHECK(listen(listener, 1) == 0 && atexit(remove_socket) == 0);
}

int __wrap_poll(struct pollfd *fds, nfds_t nfds, int timeout);

// Whenever the command waits for its reply, the runtime sends the next fragment.
int __wrap_poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    (void)timeout;
    if (fragment_size && fds->events == POLLIN) {
        served = served < 0 ? accept(listener, NULL, NULL) : served;
        fuzz_input fragment = fuzz_take(&unsent, fragment_size);
        CHECK(fragment.size ? write(served, fragment.data, fragment.size) > 0
                            : shutdown(served, SHUT_WR) == 0);
    }
    return ppoll(fds, nfds, NULL, NULL);
}

static void check_reply(fuzz_input sent, size_t fragments_of)
{
    cli_process self = {.pid = getpid(), .inner_pid = getpid(), .temp_folder = folder};
    uint8_t reply[CLI_ATTACH_REPLY_SIZE];
    unsent = sent;
    fragment_size = fragments_of;
    int error = cli_diagnostics_exchange(&self, (const uint8_t *)"?", 1, reply, sizeof reply, 1000);
    close(served);
    served = -1;
    fragment_size = 0;
    CHECK(error == (sent.size < sizeof reply ? EPIPE : 0));
    if (error)
        return;
    CHECK(memcmp(reply, sent.data, sizeof reply) == 0);
    bool says_ok = memcmp(reply, "DOTNET_IPC_V1", 14) == 0 && reply[16] == 0xff && reply[17] == 0 &&
                   reply[23] < 0x80;
    cameo_hr status = cli_attach_decode(reply);
    CHECK(cameo_succeeded(status) == says_ok && *cameo_hr_name(status));
}

static void check_message(fuzz_input sent)
{
    static int ends[2];
    CHECK(ends[0] || socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    CHECK(write(ends[0], sent.data, sent.size) == (ssize_t)sent.size);
    channel_message message;
    CHECK(channel_receive(ends[1], 0, &message) == CHANNEL_RECEIVED);
    CHECK((uint8_t)message.kind == fuzz_number(&sent, 1) && message.file == -1);
    sent = fuzz_take(&sent, CHANNEL_MAX_TEXT);
    CHECK(fuzz_same(message.text, strlen(message.text), sent.data,
                    strnlen((const char *)sent.data, sent.size)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (listener < 0)
        listen_as_a_runtime();
    fuzz_input in = {data, size};
    size_t fragments_of = 1 + fuzz_number(&in, 1);
    check_reply(in, fragments_of);
    if (in.size)
        check_message(in);
    return 0;
}
