// Reads the threads, their names and where they wait from /proc/self/task.
#include "agent/base/thread_list.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char tasks[] = "/proc/self/task";

size_t thread_list_count(void)
{
    // The directory has a link for each thread, and the usual two.
    struct stat facts;
    return stat(tasks, &facts) == 0 && facts.st_nlink > 2 ? facts.st_nlink - 2 : 0;
}

void thread_list_visit(void (*visit)(uint32_t tid))
{
    DIR *directory = opendir(tasks);
    if (!directory)
        return;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        uint32_t tid = (uint32_t)strtoul(entry->d_name, NULL, 10);
        if (tid)
            visit(tid);
    }
    closedir(directory);
}

// Reads one of a thread's files of one line, without its line break.
static bool read_line(uint32_t tid, const char *file, char *text, size_t capacity)
{
    (void)snprintf(text, capacity, "%s/%u/%s", tasks, tid, file);
    int fd = open(text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, capacity);
    close(fd);
    if (length > 0)
        text[length - 1] = '\0';
    return length > 0;
}

bool thread_list_name(uint32_t tid, char *name, size_t capacity)
{
    char text[64];
    if (!read_line(tid, "comm", text, sizeof text))
        return false;
    (void)snprintf(name, capacity, "%s", text);
    return true;
}

thread_activity thread_list_position(uint32_t tid, thread_position *position)
{
    // The one word "running", or a system call's number and arguments and then these two.
    char text[256];
    if (!read_line(tid, "syscall", text, sizeof text))
        return THREAD_UNKNOWN;
    char *pc = strrchr(text, ' ');
    if (!pc)
        return THREAD_RUNNING;
    *pc++ = '\0';
    const char *sp = strrchr(text, ' ');
    *position = (thread_position){.sp = sp ? strtoul(sp, NULL, 16) : 0, strtoul(pc, NULL, 16)};
    char *rest;
    if (strtol(text, &rest, 10) == SYS_futex) {
        uintptr_t arguments[4];
        for (size_t i = 0; i < sizeof arguments / sizeof *arguments; i++)
            arguments[i] = strtoul(rest, &rest, 16);
        position->futex = arguments[0];
        position->has_timeout = arguments[3] != 0;
    }
    return position->sp ? THREAD_WAITING : THREAD_UNKNOWN;
}
