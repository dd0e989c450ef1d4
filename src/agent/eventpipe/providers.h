// Tells which provider an event comes from, and notes from that when sessions end.
#ifndef CAMEO_AGENT_EVENTPIPE_PROVIDERS_H
#define CAMEO_AGENT_EVENTPIPE_PROVIDERS_H

#include <cameo.h>

#define HOSTING_PROVIDER "Microsoft.AspNetCore.Hosting"

typedef enum {
    PROVIDER_PUBLIC,     ///< Microsoft-Windows-DotNETRuntime.
    PROVIDER_PRIVATE,    ///< Microsoft-Windows-DotNETRuntimePrivate.
    PROVIDER_EVENT_PIPE, ///< Its one event is raised as a session ends.
    PROVIDER_HOSTING,    ///< ASP.NET Core's.
    PROVIDER_OTHER
} provider_kind;

/// Call it for each event, on the thread that raised it.
provider_kind providers_on_event(cameo_scope *s, cameo_provider_id provider);

/// When any tool's session last ended, by os_monotonic_time, or 0. The runtime ends them all before
/// it runs ProcessExit handlers.
uint64_t providers_last_session_end(void);

/// The same, but 0 if the runtime has raised an event since.
uint64_t providers_silent_since(void);

#endif
