#include "ipc/channel.h"

#include "random.h"
#include "unit.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static int agent, command;
static channel_message message;

// Through a path that is too long for a socket address.
static int connect_both(void **state)
{
    char folder[200], path[220];
    (void)snprintf(folder, sizeof folder, "/tmp/%0150dXXXXXX", 0);
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/channel", folder);

    channel_peer caller = {0}, callee = {0};
    int listener = channel_listen(path);
    agent = channel_connect(path, &callee);
    command = channel_accept(listener, &caller);
    close(listener);
    assert_int_equal(channel_connect(path, &callee), -1);
    unlink(path);
    rmdir(folder);
    assert_int_equal(caller.pid, getpid());
    assert_true(callee.is_trusted);
    return 0;
}

static int close_both(void **state)
{
    close(agent);
    close(command);
    return 0;
}

static void a_file_goes_across_and_stays_out_of_children(void **state)
{
    assert_int_equal(channel_receive(agent, 0, &message), CHANNEL_TIMED_OUT);
    assert_true(channel_send(command, CHANNEL_OUTPUT, NULL, STDERR_FILENO));
    assert_int_equal(channel_receive(agent, 0, &message), CHANNEL_RECEIVED);
    assert_int_equal(message.kind, CHANNEL_OUTPUT);
    assert_string_equal(message.text, "");
    assert_int_equal(fcntl(message.file, F_GETFD), FD_CLOEXEC);
    close(message.file);
}

static void a_last_message_arrives_after_a_close_with_one_unread(void **state)
{
    assert_true(channel_send(command, CHANNEL_STOP, NULL, -1));
    assert_true(channel_send(agent, CHANNEL_FAILED, "disk full", -1));
    close(agent);
    agent = -1;

    channel_result result = channel_receive(command, 0, &message);
    if (result == CHANNEL_TIMED_OUT)
        result = channel_receive(command, 0, &message);
    assert_int_equal(result, CHANNEL_RECEIVED);
    assert_string_equal(message.text, "disk full");
    assert_int_equal(channel_receive(command, 0, &message), CHANNEL_CLOSED);
    assert_false(channel_send(command, CHANNEL_STOP, NULL, -1)); // and no SIGPIPE
}

static void a_peer_that_does_not_read_never_blocks_the_sender(void **state)
{
    int sent = 0;
    while (sent < 1000000 && channel_send(agent, CHANNEL_PROGRESS, "1 2 3 4", -1))
        sent++;
    assert_in_range(sent, 1, 999999);
}

static void any_packet_yields_bounded_text_and_no_file(void **state)
{
    rng r = {1};
    for (int i = 0; i < 2000; i++) {
        char packet[2 * CHANNEL_MAX_TEXT];
        size_t size = 1 + rng_below(&r, sizeof packet);
        memset(packet, 'x', size);
        rng_damage(&r, packet, size);
        assert_int_equal(send(agent, packet, size, 0), size);
        assert_int_equal(channel_receive(command, 0, &message), CHANNEL_RECEIVED);
        size_t kept = size - 1 < CHANNEL_MAX_TEXT ? size - 1 : CHANNEL_MAX_TEXT;
        assert_int_equal(strlen(message.text), strnlen(packet + 1, kept));
        assert_int_equal(message.file, -1);
    }
}

#define CONNECTED(test) cmocka_unit_test_setup_teardown(test, connect_both, close_both)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONNECTED(a_file_goes_across_and_stays_out_of_children),
        CONNECTED(a_last_message_arrives_after_a_close_with_one_unread),
        CONNECTED(a_peer_that_does_not_read_never_blocks_the_sender),
        CONNECTED(any_packet_yields_bounded_text_and_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
