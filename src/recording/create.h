// Makes a file for a recording without ever replacing one. Calls libc only.
#ifndef CAMEO_RECORDING_CREATE_H
#define CAMEO_RECORDING_CREATE_H

enum {
    RECORDING_PATH_SIZE = 4096
};

/// Creates `path`, with mode 0600. If that is taken, puts `pid` before the extension, as in
/// app.1234.cameo, and then a count, as in app.1234-2.cameo. Returns the descriptor, and the name
/// in `chosen`; or -1 with errno.
int recording_create(const char *path, int pid, char chosen[RECORDING_PATH_SIZE]);

#endif
