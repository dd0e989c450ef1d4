// The one system call that the tests make by number.
#ifndef TESTS_WINDOWS_SYS_SYSCALL_H
#define TESTS_WINDOWS_SYS_SYSCALL_H

#define SYS_gettid gettid
#define syscall(call) call()

#endif
