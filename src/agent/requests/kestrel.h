// Reads a request from Kestrel's HttpProtocol: the object that serves an HTTP/1.1 connection, or a
// stream of a later version, and is used again for the next request. Safe in a signal handler.
#ifndef CAMEO_AGENT_REQUESTS_KESTREL_H
#define CAMEO_AGENT_REQUESTS_KESTREL_H

#include "agent/requests/route.h"
#include "agent/requests/traces.h"

typedef struct {
    object_fields protocol, endpoint;
    char route[ROUTE_SIZE];

    // The rest is filled in by kestrel_read_hosting.
    object_fields hosting;
    bool has_events; ///< It began while the hosting events were on.
    /// If so, when, by os_monotonic_time. It is set a moment after the first event, and both are
    /// cleared just after the last.
    uint64_t start;
} kestrel_request;

/// Whether the fields read at an address are an HttpProtocol's, and no stale copy's.
bool kestrel_is_protocol(const object_fields *fields, uintptr_t address);

/// False if no HttpProtocol is there, or it is waiting for a request.
bool kestrel_read(object_reader *r, uintptr_t protocol, kestrel_request *request);

/// False if the request has not reached ASP.NET Core's host.
bool kestrel_read_hosting(object_reader *r, kestrel_request *request);

/// False for an error once the host has done with it: Kestrel forgets the route that failed a
/// moment before that of the error page.
bool kestrel_is_route_certain(object_reader *r, kestrel_request *request);

// These need kestrel_read and kestrel_read_hosting.

/// Whether the program is still handling it.
bool kestrel_is_active(object_reader *r, const kestrel_request *request);

uint32_t kestrel_status(const kestrel_request *request);

/// A status from 500, an unhandled exception, or a gRPC status other than OK.
bool kestrel_has_failed(object_reader *r, const kestrel_request *request);

/// False if the host has made no Activity for it.
bool kestrel_trace_id(object_reader *r, const kestrel_request *request,
                      uint8_t id[TRACE_ID_DIGITS / 2]);

#endif
