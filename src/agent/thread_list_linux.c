// thread_list.h, from /proc.
#include "agent/thread_list.h"

#include "agent/os.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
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

bool thread_list_name(uint32_t tid, char *name, size_t capacity)
{
    char text[64] = "";
    if (tid == os_thread_id()) {
        prctl(PR_GET_NAME, text);
    } else {
        (void)snprintf(text, sizeof text, "%s/%u/comm", tasks, tid);
        int fd = open(text, O_RDONLY | O_CLOEXEC);
        if (fd < 0)
            return false;
        ssize_t length = read(fd, text, sizeof text);
        close(fd);
        if (length <= 0)
            return false;
        text[length - 1] = '\0'; // a line break
    }
    (void)snprintf(name, capacity, "%s", text);
    return true;
}
