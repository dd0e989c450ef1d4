// A bounded queue of push requests, and the thread that sends them, oldest first. When it is full
// it drops the oldest. push_policy.h decides on retries, and on making a request smaller.
#ifndef CAMEO_CLI_RECORD_PUSH_QUEUE_H
#define CAMEO_CLI_RECORD_PUSH_QUEUE_H

#include "cli/record/http.h"
#include "report/export/pyroscope.h"

typedef struct record_queue record_queue;

/// Explains a failure. `http` is the queue's to use until it is finished.
record_queue *record_queue_start(record_http *http);

/// Takes the request's body. Never waits for the server.
void record_queue_add(record_queue *queue, pyroscope_request push);

/// Sends what it can in ten seconds, prints what became of the requests, and frees the queue. False
/// if there were some and the server took none.
bool record_queue_finish(record_queue *queue);

#endif
