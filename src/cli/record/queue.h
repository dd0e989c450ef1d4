// The requests that wait for the server, and the thread that sends them: oldest first, again after
// a failure that may pass, and at growing distances. Past its limits it drops the oldest.
#ifndef CAMEO_CLI_RECORD_QUEUE_H
#define CAMEO_CLI_RECORD_QUEUE_H

#include "cli/record/http.h"

typedef struct record_queue record_queue;

/// Explains a failure. `http` is the queue's to use until it is finished.
record_queue *record_queue_start(record_http *http);

/// Takes `body`, which is from malloc. Never waits for the server.
void record_queue_add(record_queue *queue, recording_bytes body);

/// The size of the last request that was refused for its size, once; otherwise 0.
size_t record_queue_take_too_large(record_queue *queue);

/// Sends what it can in ten seconds, says what became of the requests, and frees the queue. False
/// if there were some and the server took none.
bool record_queue_finish(record_queue *queue);

#endif
