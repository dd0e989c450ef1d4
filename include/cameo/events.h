/// EventPipe: subscribing to providers, reading an event's fields by name, and writing events of
/// your own. It needs .NET 5 or later. Everything here may be used on any thread.
#ifndef CAMEO_EVENTS_H
#define CAMEO_EVENTS_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// The provider of the runtime's own events: GC, JIT, loader, locks, exceptions and thread pool.
#define CAMEO_RUNTIME_PROVIDER "Microsoft-Windows-DotNETRuntime"

/// How deep structs and arrays may nest in an event, and how many fields it may have in all.
#define CAMEO_EVENT_MAX_DEPTH 8
#define CAMEO_EVENT_MAX_FIELDS 1024

/// Starts a session that sends a provider's events to event_pipe_event_delivered, until
/// cameo_event_pipe_stop_session. The provider need not exist yet. It adds
/// CAMEO_HIGH_MONITOR_EVENT_PIPE to the event mask, so set the mask first if you set one, and do
/// not change it on another thread meanwhile. If initialize fails, the kit stops the session.
/// Stop it yourself before a detach: until then cameo_request_profiler_detach fails.
CAMEO_MUST_USE cameo_session_id_result cameo_event_subscribe(cameo_scope *s, const char *provider,
                                                             uint64_t keywords,
                                                             cameo_event_level level);

/// One field of an event. A field of a nested struct is named `Outer.Inner`.
typedef struct cameo_event_field {
    const char *name;
    cameo_event_type type;
    cameo_event_type element_type; ///< Of an array.
    uint32_t count;                ///< An array's length; otherwise 1.
    /// The value, or an array's elements end to end: little-endian, and perhaps unaligned. It
    /// points into the payload.
    cameo_bytes bytes;
} cameo_event_field;
CAMEO_RESULT(cameo_event_field);
CAMEO_LIST(cameo_event_field);

/// An event with its names. `s` owns it, and it is valid while the event is.
typedef struct cameo_event_record {
    const char *provider;
    const char *name; ///< "" if the event is undescribed and unknown to the kit.
    cameo_event_field_list fields;
} cameo_event_record;
CAMEO_RESULT(cameo_event_record);

/// Splits an event's payload into fields, by its own description or, for the runtime's events, by
/// the kit's table. Fails with CAMEO_E_BAD_PAYLOAD if they do not match, and with CAMEO_E_LIMIT.
CAMEO_MUST_USE cameo_event_record_result cameo_event_read(cameo_scope *s, const cameo_event *event);

/// cameo_event_read for a caller that knows the provider's name. It does not call the runtime.
/// The record points to `provider`.
CAMEO_MUST_USE cameo_event_record_result cameo_event_decode(cameo_scope *s, const char *provider,
                                                            const cameo_event *event);

/// The field with this name. This call and those below fail with CAMEO_E_NOT_FOUND, as for a field
/// that an older runtime lacks; those below also with CAMEO_E_WRONG_TYPE.
CAMEO_MUST_USE cameo_event_field_result cameo_event_get_field(cameo_scope *s,
                                                              const cameo_event_record *record,
                                                              const char *name);

/// An integer, bool, char or time (as a FILETIME) of any width. A value that the result cannot
/// hold fails with CAMEO_E_OVERFLOW.
CAMEO_MUST_USE cameo_u64_result cameo_event_get_u64(cameo_scope *s,
                                                    const cameo_event_record *record,
                                                    const char *name);

/// As cameo_event_get_u64, with a sign.
CAMEO_MUST_USE cameo_i64_result cameo_event_get_i64(cameo_scope *s,
                                                    const cameo_event_record *record,
                                                    const char *name);

/// A `float` or `double` field; or an EventSource's `decimal`, which it writes as a `double`.
CAMEO_MUST_USE cameo_f64_result cameo_event_get_f64(cameo_scope *s,
                                                    const cameo_event_record *record,
                                                    const char *name);

/// A string field, as a copy that `s` owns.
CAMEO_MUST_USE cameo_string_result cameo_event_get_string(cameo_scope *s,
                                                          const cameo_event_record *record,
                                                          const char *name);

/// A GUID field.
CAMEO_MUST_USE cameo_guid_result cameo_event_get_guid(cameo_scope *s,
                                                      const cameo_event_record *record,
                                                      const char *name);

/// One field's value for cameo_event_pipe_write_event: `size` bytes, which are not copied. A bool
/// takes four bytes; an array is a uint16_t count, then its elements.
static inline cameo_event_data cameo_event_data_bytes(const void *value, uint32_t size)
{
    return (cameo_event_data){.address = (uintptr_t)value, .size = size};
}

/// A string field's value for cameo_event_pipe_write_event, which `s` owns.
CAMEO_MUST_USE cameo_event_data_result cameo_event_data_text(cameo_scope *s, const char *text);

#endif
