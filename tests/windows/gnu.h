// The calls of GNU's C library that the tests make, and that MinGW lacks.
#ifndef TESTS_WINDOWS_GNU_H
#define TESTS_WINDOWS_GNU_H

#include <stdio.h>

#define fopen fopen_utf8
FILE *fopen_utf8(const char *path, const char *mode);

int dprintf(int fd, const char *format, ...);
void *memmem(const void *whole, size_t size, const void *part, size_t part_size);
int gettid(void);

#endif
