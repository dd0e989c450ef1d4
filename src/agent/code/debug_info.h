// Turns the runtime's rich debug information on and off while the program runs.
//
// The runtime never frees that information, not even with the code that it describes, so it must
// not stay on for the life of a process, nor be inherited by one that has no agent. No API switches
// it. The runtime reads two settings once, into variables that are found here by giving a setting a
// value that nothing else has. Calls the runtime through the kit, the loader and memory.h.
#ifndef CAMEO_AGENT_CODE_DEBUG_INFO_H
#define CAMEO_AGENT_CODE_DEBUG_INFO_H

#include <stdbool.h>
#include <stdint.h>

/// Call it in Initialize, before the JIT has started. DOTNET_RichDebugInfo must have been in the
/// environment, with any value: the runtime looks up no name that it did not see at start-up.
bool debug_info_turn_on(uint32_t runtime_major);

/// Call it when a method has been compiled. The first call finds the JIT's variable, and puts the
/// environment back as it was, before the program can pass it to a child.
void debug_info_on_compiled(void);

/// Whether dynamic methods get the information too: see AGENT_SLAB_CACHE_SETTING.
bool debug_info_covers_dynamic_methods(void);

/// Permanently, from any thread. A compilation that is under way reports all of it or none.
void debug_info_turn_off(void);

#endif
