// Splits recorded stacks, which hold both views, into the logical stack and the thread's own.
#ifndef CAMEO_REPORT_LOAD_ASYNC_VIEWS_H
#define CAMEO_REPORT_LOAD_ASYNC_VIEWS_H

#include "report/load/resolver.h"

/// Replaces the profile's stacks, which are as the resolver made them, with those of its view; and
/// sets each sample's `chain` and, if the profile has both views, its `other_stack`.
void async_views_split(profile *p, resolver *r);

#endif
