// Keeps the index in step with the loader's list of native libraries. One thread at a time.
#ifndef CAMEO_AGENT_CODE_LIBRARIES_H
#define CAMEO_AGENT_CODE_LIBRARIES_H

/// Adds the libraries that are new, and retires those that have gone.
void libraries_refresh(void);

/// Call it once the samples from before the last refresh have been resolved.
void libraries_clear_ambiguity(void);

/// Clears its state, for a new index.
void libraries_reset(void);

#endif
