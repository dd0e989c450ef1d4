// The roots of a snapshot that are static fields. No module may unload between the first call and
// the last. Calls the runtime through the kit.
#ifndef CAMEO_AGENT_SNAPSHOT_STATICS_H
#define CAMEO_AGENT_SNAPSHOT_STATICS_H

#include "recording/writer.h"

#include <cameo.h>

/// Before the pause.
void statics_list(cameo_scope *s, cameo_module_id_list modules);

/// For each of the runtime's events of statics, after paused_threads_on_pause. They name no class,
/// and leave out generic classes and thread statics, which are read at the first.
void statics_on_event(const cameo_event *event);

/// If `object` is an array that holds a thread's statics, or an array of those: that thread's place
/// in paused_threads, from 1. Otherwise 0. The heap must be as it was in the pause.
uint32_t statics_find_thread(uintptr_t object);

/// After the pause. False if memory ran out.
bool statics_write(cameo_scope *s, recording_writer *writer);

void statics_free(void);

#endif
