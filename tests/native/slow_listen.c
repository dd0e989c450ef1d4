// Preloaded, this holds a thread up between binding a socket and listening, as a busy machine can.
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int listen(int fd, int n)
{
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    return (int)syscall(SYS_listen, fd, n);
}
