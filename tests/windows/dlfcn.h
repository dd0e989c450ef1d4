// Finds a library that is loaded already: libNAME.so stands for NAME.dll.
#ifndef TESTS_WINDOWS_DLFCN_H
#define TESTS_WINDOWS_DLFCN_H

enum {
    RTLD_NOW = 2,
    RTLD_NOLOAD = 4
};

void *dlopen(const char *name, int flags);
void *dlsym(void *library, const char *name);

#endif
