// process.h on Linux.
#include "agent/process.h"

#include "agent/os.h"

#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static void read_command(char *text, size_t capacity)
{
    int fd = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? 0 : read(fd, text, capacity);
    if (fd >= 0)
        close(fd);
    for (ssize_t i = 0; i < size; i++) {
        if (!text[i])
            text[i] = ' ';
    }
    text[size > 0 ? size - 1 : 0] = '\0';
}

void process_describe(recording_writer *writer, const char *runtime_version, bool attached)
{
    char command[4096];
    read_command(command, sizeof command);
    struct utsname system = {0};
    uname(&system);
    cpu_set_t cpus = {0};
    sched_getaffinity(0, sizeof cpus, &cpus);

    recording_write_process(writer, &(recording_process){.pid = (uint32_t)getpid(),
                                                         .attached = attached,
                                                         .start_time = os_calendar_time(),
                                                         .command = command,
                                                         .runtime = runtime_version,
                                                         .arch = AGENT_ARCH,
                                                         .host = system.nodename,
                                                         .agent = AGENT_VERSION,
                                                         .cpu_count = (uint32_t)CPU_COUNT(&cpus)});
}
