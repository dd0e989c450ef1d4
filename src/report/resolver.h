// Turns recorded frames into a profile's frames, functions and mappings: names, inlining, lines.
#ifndef CAMEO_REPORT_RESOLVER_H
#define CAMEO_REPORT_RESOLVER_H

#include "report/catalog.h"
#include "report/profile.h"

typedef struct resolver resolver;

resolver *resolver_new(profile *p, catalog *c, const profile_options *options);

/// Makes the functions' names distinct, and frees the resolver.
void resolver_finish(resolver *r);

/// The profile's frames for a recorded one: the method, then the calls inlined there. The array
/// lasts until the next call.
const uint32_t *resolver_frames(resolver *r, recording_frame frame, size_t *count);

/// The frame for something that is not code.
uint32_t resolver_named_frame(resolver *r, const char *name, profile_kind kind);

/// A method's or type's name as it is shown.
const char *resolver_display_name(resolver *r, const char *raw);

#endif
