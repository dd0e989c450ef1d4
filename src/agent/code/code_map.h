// Maps each address of the process to its code, and defines in the recording the code that
// samples refer to. This is all that the rest of the agent needs of src/agent/code/.
//
// There is one map, and it lasts for one recording. The notifications may come on any thread, at
// any time, and do nothing while the map is stopped. Call the rest from one thread at a time.
// Nothing here may be called from a signal handler.
#ifndef CAMEO_AGENT_CODE_CODE_MAP_H
#define CAMEO_AGENT_CODE_CODE_MAP_H

#include "agent/unwind/frame.h"
#include "recording/writer.h"

#include <cameo.h>
#include <stdbool.h>

/// What the map needs of Microsoft-Windows-DotNETRuntime, at level 5. It also needs the
/// module callbacks.
#define CODE_MAP_KEYWORDS UINT64_C(0x10)

/// Starts an empty map, and reads the native libraries. Call it before turning on the events and
/// the clocks. False if there is no memory for it.
bool code_map_start(void);

/// Adds the modules and code that came before code_map_start. Not needed if that was called
/// in Initialize. Call it once the events and CAMEO_MONITOR_SUSPENDS are on, from a thread that is
/// not a managed one. During a long suspension it leaves the code for later: call it
/// again until code_map_has_finished_rundown.
cameo_hr code_map_rundown(cameo_scope *s);
bool code_map_has_finished_rundown(void);

/// In place of the rundown and the events, for a few stacks: adds the modules, and no jitted code.
/// It does not wait for a suspension.
cameo_hr code_map_add_modules(cameo_scope *s);

/// Then adds any jitted code that holds `address`. The caller keeps that code from being freed
/// meanwhile. It takes no lock that an unloading holds.
void code_map_add_code_at(cameo_scope *s, uintptr_t address);

/// Notices libraries loaded and unloaded, and frees what is no longer needed. Takes microseconds
/// when nothing has changed. Call it before each batch of code_map_resolve, and often: until then,
/// stacks through a new library are guessed.
void code_map_refresh(void);

/// Turns `count` walked frames into recording frames, and writes the library, module, method and
/// code records that are new. Frames of freed code stay valid for two seconds and two refreshes,
/// and read as unknown after that. It calls the runtime, so it must not be used once the Shutdown
/// callback has returned, nor on a managed thread outside a callback.
void code_map_resolve(cameo_scope *s, recording_writer *writer, const code_frame *frames,
                      size_t count, recording_frame *resolved);

/// The name of a frame's method as it is declared, under the same rules; "" for native code, a
/// stub, a dynamic method or unloaded code.
const char *code_map_method_name(cameo_scope *s, code_frame frame);

/// Looks for the methods of watched_methods.h.
void code_map_watch_methods(cameo_scope *s);

/// The same, and also among `count` frames of the calling thread, which may be any.
void code_map_watch_own_frames(cameo_scope *s, const code_frame *frames, size_t count);

/// The recording's id for a method that has no frame, or 0. The caller keeps its module loaded.
uint32_t code_map_add_method(cameo_scope *s, const char *name, cameo_module_id module,
                             cameo_method_def token);

/// Writes that method's records as RECORDING_CODE_SUSPENDED, and returns the code's id.
uint32_t code_map_write_suspended(recording_writer *writer, uint32_t method, recording_il_map map);

/// Carries every code id that code_map_resolve may give again into the writer's new segment.
void code_map_carry(recording_writer *writer);

/// Frees the map. Walks still running are waited for.
void code_map_stop(void);

/// ModuleLoadFinished, if it succeeded.
void code_map_on_module_loaded(cameo_scope *s, cameo_module_id module);

/// ModuleUnloadStarted.
void code_map_on_module_unloading(cameo_scope *s, cameo_module_id module);

/// RuntimeSuspendStarted and RuntimeResumeFinished.
void code_map_on_suspending(cameo_suspend_reason reason);
void code_map_on_resumed(void);

/// Any event of Microsoft-Windows-DotNETRuntime, on the thread that raised it.
void code_map_on_runtime_event(const cameo_event *event);

#endif
