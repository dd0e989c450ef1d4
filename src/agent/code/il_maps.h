// Records where sampled code came from: its IL offsets, for source lines, and what was inlined.
//
// While debug_info.h is on, the runtime announces each body's inline tree as it compiles it. The
// tree waits in the body's entry until the body is sampled. For other code the runtime is asked
// then for a plain IL map.
#ifndef CAMEO_AGENT_CODE_IL_MAPS_H
#define CAMEO_AGENT_CODE_IL_MAPS_H

#include "agent/unwind/code_index.h"
#include "recording/writer.h"

#include <cameo.h>

/// What the trees need of Microsoft-Windows-DotNETRuntimePrivate, at the verbose level.
#define IL_MAPS_PRIVATE_KEYWORDS UINT64_C(0x40000)

/// Asks for the trees, if the environment says to, and returns NULL. Or else returns why this
/// recording will lack inlined frames, as a note for its reader.
const char *il_maps_start(cameo_scope *s, bool attached);

/// Call it before the events stop, since they are what limits the runtime's leak.
void il_maps_stop(void);

/// Returns each note for the recording's reader once, and then NULL.
const char *il_maps_take_note(void);

// On the compiling thread, in this order. They never call the runtime.

void il_maps_on_load(uintptr_t start);
void il_maps_on_private_event(const cameo_event *event);

// Under the code map's lock, once for each entry.

/// While the code is alive: names its inlinees, or fetches its IL map.
void il_maps_describe(cameo_scope *s, code_entry *entry);

/// Writes what il_maps_describe found, for the code record `code`, and frees it.
void il_maps_write(recording_writer *writer, code_entry *entry, uint32_t code);

#endif
