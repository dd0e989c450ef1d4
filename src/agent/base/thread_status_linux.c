// Parses a thread's status file a line at a time: its lists of groups and CPUs can be of any
// length.
#include "agent/base/thread_status.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static void parse_line(thread_status *status, char *line)
{
    char *value = strchr(line, ':');
    if (!value)
        return;
    *value++ = '\0';
    if (strcmp(line, "SigBlk") == 0) {
        status->blocked = strtoull(value, NULL, 16);
    } else if (strcmp(line, "SigQ") == 0) {
        status->queued = strtoull(value, &value, 10);
        status->queue_limit = *value == '/' ? strtoull(value + 1, NULL, 10) : 0;
    } else if (strcmp(line, "Seccomp") == 0) {
        status->seccomp_mode = strtoull(value, NULL, 10);
    } else if (strcmp(line, "Seccomp_filters") == 0) {
        status->seccomp_filters = strtoull(value, NULL, 10);
    } else if (strstr(line, "voluntary_ctxt_switches")) { // and nonvoluntary
        status->switches += strtoull(value, NULL, 10);
    }
}

void thread_status_parse(thread_status_parser *parser, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n') {
            parser->line[parser->length] = '\0';
            parser->length = 0;
            parse_line(&parser->status, parser->line);
        } else if (parser->length + 1 < sizeof parser->line) {
            parser->line[parser->length++] = text[i];
        }
    }
}

// By system call, because a thread can be cancelled in libc's functions.
static bool read_file(const char *path, thread_status *status)
{
    long fd = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    char text[2048];
    thread_status_parser parser = {0};
    long size;
    do {
        size = syscall(SYS_read, fd, text, sizeof text);
        thread_status_parse(&parser, text, size > 0 ? (size_t)size : 0);
    } while (size == sizeof text);
    syscall(SYS_close, fd);
    *status = parser.status;
    return size >= 0;
}

bool thread_status_read(uint32_t tid, thread_status *status)
{
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/%u/status", tid);
    return read_file(path, status);
}

bool thread_status_read_own(thread_status *status)
{
    return read_file("/proc/thread-self/status", status);
}
