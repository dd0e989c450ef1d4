// The requests that wait for the server, and the thread that sends them: oldest first, again after
// a failure that may pass, and at growing distances. Past its limits it drops the oldest. A
// request that the server finds too large is made smaller, and sent again.
#ifndef CAMEO_CLI_RECORD_QUEUE_H
#define CAMEO_CLI_RECORD_QUEUE_H

#include "cli/record/http.h"
#include "report/export/pyroscope.h"

typedef struct record_queue record_queue;

/// Explains a failure. `http` is the queue's to use until it is finished.
record_queue *record_queue_start(record_http *http);

/// Takes the request's body. Never waits for the server.
void record_queue_add(record_queue *queue, pyroscope_request push);

/// Sends what it can in ten seconds, says what became of the requests, and frees the queue. False
/// if there were some and the server took none.
bool record_queue_finish(record_queue *queue);

#endif
