// Opens and enables a signalling cpu-clock event with perf_event_open.
#include "ipc/perf_clock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int perf_clock_open(uint32_t tid, int signal, int64_t period)
{
    // Kernel time is left out even for root: a signal sent inside a system call can make it fail.
    struct perf_event_attr attributes = {.type = PERF_TYPE_SOFTWARE,
                                         .size = PERF_ATTR_SIZE_VER0,
                                         .config = PERF_COUNT_SW_CPU_CLOCK,
                                         .sample_period = (uint64_t)period,
                                         .disabled = 1,
                                         .exclude_kernel = 1,
                                         .exclude_hv = 1};
    int fd = (int)syscall(SYS_perf_event_open, &attributes, tid, -1, -1, PERF_FLAG_FD_CLOEXEC);
    struct f_owner_ex owner = {.type = F_OWNER_TID, .pid = (pid_t)tid};
    if (fd < 0 || (fcntl(fd, F_SETOWN_EX, &owner) == 0 && fcntl(fd, F_SETSIG, signal) == 0 &&
                   fcntl(fd, F_SETFL, O_ASYNC) == 0))
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

void perf_clock_enable(int fd)
{
    ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
}
