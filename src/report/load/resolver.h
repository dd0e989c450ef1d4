// Turns recorded frames into a profile's frames, functions and mappings: names, inlining, lines.
#ifndef CAMEO_REPORT_LOAD_RESOLVER_H
#define CAMEO_REPORT_LOAD_RESOLVER_H

#include "report/model/catalog.h"
#include "report/model/stack_set.h"

typedef struct resolver resolver;

/// In the stacks that the resolver makes, the frame of an async mark is this plus the mark.
#define RESOLVER_FIRST_MARK (PROFILE_NONE - RECORDING_ASYNC_TOO_DEEP - 1)

resolver *resolver_new(profile *p, catalog *c, const profile_options *options);

/// Makes the functions' names distinct, and frees the resolver.
void resolver_finish(resolver *r);

/// Adds a chain of recorded frames to `set`, under `parent`, with the calls inlined in each. Sets
/// `stacks[i]` to the stack that ends with `links->frames[i]`.
void resolver_add_stacks(resolver *r, stack_set *set, uint32_t parent, const recording_stack *links,
                         uint32_t *stacks);

bool resolver_has_marks(const resolver *r);

/// The index of `frame`, whose `file` is set from its `document`.
uint32_t resolver_add_frame(resolver *r, profile_frame frame);

/// The frame for something that is not code.
uint32_t resolver_named_frame(resolver *r, const char *name, profile_kind kind);

/// A method's or type's name as it is shown.
const char *resolver_display_name(resolver *r, const char *raw);

#endif
