// Follows the private fields that heap/class_rules.c lists for ASP.NET Core.
#include "agent/requests/kestrel.h"

#include <string.h>

enum {
    METHOD_POST = 3,
    METHOD_NONE = 255,
    FIRST_CLIENT_ERROR = 400,
    FIRST_SERVER_ERROR = 500,
    MAX_ENTRIES = 32,
    ENTRY_WORDS = 3,
    KEY_SIZE = 24,
};

// In either case.
static bool string_starts_with(object_reader *r, uintptr_t string, const char *wanted)
{
    char text[KEY_SIZE];
    size_t same = 0;
    reader_string(r, string, text, strlen(wanted) + 1);
    while (text[same] && (text[same] | 0x20) == (wanted[same] | 0x20))
        same++;
    return !wanted[same];
}

// The value of the key that starts with `key`. An entry is a key, a value and two numbers, in an
// order that depends on the value's type, so this never reads directly.
static uintptr_t look_up(object_reader *r, uintptr_t dictionary, const char *key, heap_kind kind)
{
    object_reader guarded = {0};
    uintptr_t entries[MAX_ENTRIES][ENTRY_WORDS], found = 0;
    size_t count = reader_array(&guarded, reader_expect(r, dictionary, HEAP_DICTIONARY).at[0],
                                ENTRY_WORDS, *entries, MAX_ENTRIES);
    for (size_t i = 0; i < count && !found; i++) {
        if (string_starts_with(&guarded, entries[i][0], key))
            found = entries[i][reader_object(&guarded, entries[i][1]).kind == kind ? 1 : 2];
    }
    r->has_met_new_class |= guarded.has_met_new_class;
    return reader_object(&guarded, found).kind == kind ? found : 0;
}

// The handlers of exceptions and of status codes route a request again, to their error page.
static uintptr_t original_endpoint(object_reader *r, const object_fields *protocol)
{
    uintptr_t items = reader_expect(r, protocol->at[PROTOCOL_ITEMS], HEAP_ITEMS).at[0];
    uintptr_t dictionary = reader_expect(r, items, HEAP_ITEMS).at[0];
    return look_up(r, dictionary, "__OriginalEndpoint", HEAP_ENDPOINT);
}

// It refers to itself, and so the copy that a collection leaves behind refers to its new place.
bool kestrel_is_protocol(const object_fields *fields, uintptr_t address)
{
    return fields->kind == HEAP_HTTP_PROTOCOL && fields->at[PROTOCOL_SELF] == address;
}

bool kestrel_read(object_reader *r, uintptr_t protocol, kestrel_request *request)
{
    request->protocol = reader_expect(r, protocol, HEAP_HTTP_PROTOCOL);
    uint8_t method = (uint8_t)request->protocol.at[PROTOCOL_METHOD];
    if (!kestrel_is_protocol(&request->protocol, protocol) || method == METHOD_NONE)
        return false;
    object_reader items = {.is_direct = r->is_direct};
    uintptr_t endpoint = kestrel_status(request) >= FIRST_CLIENT_ERROR
                             ? original_endpoint(&items, &request->protocol)
                             : 0;
    r->has_met_new_class |= items.has_met_new_class;
    if (!endpoint && items.has_met_new_class)
        return false;
    request->endpoint = reader_expect(
        r, endpoint ? endpoint : request->protocol.at[PROTOCOL_ENDPOINT], HEAP_ENDPOINT);
    route_read(r, method, &request->endpoint, request->route);
    return true;
}

bool kestrel_read_hosting(object_reader *r, kestrel_request *request)
{
    request->hosting = reader_expect(r, request->protocol.at[PROTOCOL_HOSTING], HEAP_HOSTING);
    request->has_events = (uint8_t)request->hosting.at[HOSTING_HAS_EVENTS];
    request->start = request->has_events ? request->hosting.at[HOSTING_START] : 0;
    return request->hosting.kind == HEAP_HOSTING;
}

bool kestrel_is_active(object_reader *r, const kestrel_request *request)
{
    return (uint8_t)reader_expect(r, request->hosting.at[HOSTING_HTTP_CONTEXT], HEAP_HTTP_CONTEXT)
        .at[0];
}

bool kestrel_is_route_certain(object_reader *r, kestrel_request *request)
{
    return kestrel_status(request) < FIRST_CLIENT_ERROR ||
           (kestrel_read_hosting(r, request) && kestrel_is_active(r, request));
}

uint32_t kestrel_status(const kestrel_request *request)
{
    return (uint32_t)request->protocol.at[PROTOCOL_STATUS];
}

// It is a trailer, or a header if the call ended before its response began.
static bool has_grpc_error(object_reader *r, const object_fields *protocol)
{
    uintptr_t status = reader_expect(r, protocol->at[PROTOCOL_TRAILERS], HEAP_TRAILERS).at[0];
    if (!status)
        status = look_up(r, reader_expect(r, protocol->at[PROTOCOL_HEADERS], HEAP_HEADERS).at[0],
                         "grpc-status", HEAP_STRING);
    char text[2];
    return reader_string(r, status, text, sizeof text) && *text != '0';
}

bool kestrel_has_failed(object_reader *r, const kestrel_request *request)
{
    const object_fields *protocol = &request->protocol;
    return kestrel_status(request) >= FIRST_SERVER_ERROR || protocol->at[PROTOCOL_EXCEPTION] ||
           ((uint8_t)protocol->at[PROTOCOL_METHOD] == METHOD_POST &&
            string_starts_with(r, request->endpoint.at[ENDPOINT_NAME], "gRPC - ") &&
            has_grpc_error(r, protocol));
}

bool kestrel_trace_id(object_reader *r, const kestrel_request *request,
                      uint8_t id[TRACE_ID_DIGITS / 2])
{
    uintptr_t feature = request->hosting.at[HOSTING_ACTIVITY];
    return traces_read_id(r, reader_expect(r, feature, HEAP_ACTIVITY_FEATURE).at[0], id);
}
