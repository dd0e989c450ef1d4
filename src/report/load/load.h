// Builds a profile from a recording.
#ifndef CAMEO_REPORT_LOAD_LOAD_H
#define CAMEO_REPORT_LOAD_LOAD_H

#include "report/model/profile.h"

/// Reads the recording at `path`. A cut or corrupt one gives what is intact, with warnings. Returns
/// NULL and fills `error` if nothing can be read.
profile *profile_load(const char *path, const profile_options *options, report_error *error);

/// The same for recordings that are to be compared: if one has only the physical view, all get it.
/// Sets no profile if it fails.
bool profile_load_alike(const char *const *paths, size_t count, const profile_options *options,
                        profile **profiles, report_error *error);

/// `recording` is RECORDING_READABLE; past its header it may hold anything.
profile *profile_from_bytes(byte_range recording, const char *path, const profile_options *options);

/// The same, but frees the bytes, and does so before a heap snapshot takes the most memory.
profile *profile_take_bytes(byte_range recording, const char *path, const profile_options *options);

#endif
