// Saves a heap snapshot that the agent sends through a socket, on a thread of its own.
#ifndef CAMEO_CLI_RECORD_RECEIVER_H
#define CAMEO_CLI_RECORD_RECEIVER_H

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    int file, socket;
    pthread_t thread;
    bool is_running;
    int error; ///< ENOMEM if a file in memory would have left too little of that.
} record_receiver;

/// Empties `file`. Returns the agent's end of a new socket, which the caller closes; or -1, having
/// explained.
int record_receiver_start(record_receiver *receiver, int file);

/// Saves what has been sent, and takes no more. Returns an errno for the file, or 0. May be called
/// again, and on zeroes.
int record_receiver_finish(record_receiver *receiver);

#endif
