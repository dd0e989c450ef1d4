// Writes the recording's first record: the program's name, and the facts of its machine.
#include "agent/host/process.h"

#include "agent/base/os.h"
#include "util/command_line.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

// Not argv[0], which the program and its parent may set to any text.
static const char *own_file_name(void)
{
    char path[PATH_MAX] = "";
    const char *name =
        readlink("/proc/self/exe", path, sizeof path - 1) > 0 ? strrchr(path, '/') : NULL;
    if (name && (strcmp(name, "/dotnet") == 0 || strcmp(name, "/dotnet (deleted)") == 0))
        return "dotnet";                                      // whatever link led to it
    const char *started = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    name = started ? strrchr(started, '/') : NULL;
    return name ? name + 1 : started ? started : "";
}

// Returns how many bytes were read. Each word is ended by a NUL.
static size_t read_words(char *words, size_t size)
{
    int fd = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    ssize_t length = read(fd, words, size);
    close(fd);
    return length > 0 ? (size_t)length : 0;
}

bool process_read_command_line(char *line, size_t size)
{
    size_t length = read_words(line, size - 1);
    for (size_t i = 0; i < length; i++)
        if (!line[i])
            line[i] = ' ';
    line[length] = '\0';
    return length > 0 && length < size - 1;
}

static void read_command(char text[PROGRAM_TEXT_SIZE])
{
    const char *file = own_file_name();
    char line[2 * PATH_MAX];
    const char *end = line + read_words(line, sizeof line);
    const char *first_end = memchr(line, '\0', (size_t)(end - line));
    const char *arguments = first_end ? first_end + 1 : end;
    program_describe(file, arguments, (size_t)(end - arguments), text);
}

void process_describe(recording_writer *writer, const char *runtime_version, bool attached)
{
    char command[PROGRAM_TEXT_SIZE];
    read_command(command);
    struct utsname system = {0};
    uname(&system);
    cpu_set_t cpus = {0};
    sched_getaffinity(0, sizeof cpus, &cpus);

    recording_write(writer, &(recording_process){.pid = (uint32_t)getpid(),
                                                 .attached = attached,
                                                 .start_time = os_calendar_time(),
                                                 .command = command,
                                                 .runtime = runtime_version,
                                                 .arch = AGENT_ARCH,
                                                 .host = system.nodename,
                                                 .agent = AGENT_VERSION,
                                                 .cpu_count = (uint32_t)CPU_COUNT(&cpus),
                                                 .marks_signals = !attached});
}
