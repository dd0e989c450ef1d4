// Names a request's route, such as "GET /orders/{id}". Every part comes from the program's code,
// and none from the client. Safe in a signal handler.
#ifndef CAMEO_AGENT_REQUESTS_ROUTE_H
#define CAMEO_AGENT_REQUESTS_ROUTE_H

#include "agent/requests/reader.h"

enum {
    ROUTE_SIZE = 256
};

/// `method` is Kestrel's HttpMethod. An endpoint with no template, or none, is "[unrouted]".
void route_read(object_reader *r, uint8_t method, const object_fields *endpoint,
                char route[ROUTE_SIZE]);

#endif
