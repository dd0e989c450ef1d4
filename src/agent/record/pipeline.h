// One recording, from its first record to its last: starts and stops the code map, the runtime's
// events, the sources and the clocks in a safe order. Call these from one thread at a time.
#ifndef CAMEO_AGENT_RECORD_PIPELINE_H
#define CAMEO_AGENT_RECORD_PIPELINE_H

#include "agent/sampling/samples.h"
#include "agent/sources/options.h"

/// Checks that the runtime can give what is asked for, and sets its event mask. For Initialize.
bool collector_plan(cameo_scope *s, const agent_options *options, bool attached,
                    agent_error *error);

/// Begins to record into the empty file `output`. After an attach, wait until that is complete.
/// Follow it with collector_stop, even if it fails.
bool collector_start(cameo_scope *s, int output, agent_error *error);

/// Writes the samples taken since the last call, and looks for new threads and libraries.
void collector_tick(cameo_scope *s);

/// For the `wall` event, every SOURCE_LOOK_MS.
void collector_look(cameo_scope *s);

/// Hands all that is written to the OS. Returns the errno of a write that failed, or 0.
int collector_flush(void);

/// The same without bringing threads' names up to date, and so cheap enough for each tick.
int collector_flush_samples(void);

/// Completes the file, and goes on in the empty file `output`, with no sample lost in between.
/// Returns as collector_flush does.
int collector_move(cameo_scope *s, int output);

/// The size of the file so far.
uint64_t collector_size(void);

/// Completes the file. Returns as collector_flush does.
int collector_stop(cameo_scope *s, bool runtime_is_ending);

/// After collector_stop: frees all. The sessions may still be ending, as helper_thread.h tells, and
/// the caller must ask the runtime no more questions.
void collector_release(bool runtime_is_ending);

#endif
