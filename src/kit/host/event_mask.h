// Lets the rest of the kit add its own flags to the event mask, and see the user's.
#ifndef KIT_HOST_EVENT_MASK_H
#define KIT_HOST_EVENT_MASK_H

#include <cameo/profiler.h>

// Call it as a profiler is loaded.
void cameo__reset_mask(bool attached);

// Keeps flags of the low half set for the kit's own use. The user's calls neither show nor clear
// them, so a callback that they fire is delivered only if cameo__user_wants its flag.
cameo_hr cameo__add_own_flags(uint32_t flags);
bool cameo__has_own_flags(uint32_t flags);
bool cameo__user_wants(uint32_t flag);

// Derives the mask unless one was chosen, and names the callbacks that cannot fire.
void cameo__derive_mask(const cameo_profiler *profiler);

#endif
