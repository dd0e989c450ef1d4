// Finds the frames of a stack that are the program's own.
#ifndef CAMEO_REPORT_MODEL_SITES_H
#define CAMEO_REPORT_MODEL_SITES_H

#include "report/model/profile.h"

/// For each stack, the stack that ends with its site, or 0. The site is the newest frame of the
/// first of these that the stack has: managed code outside .NET's own libraries whose source is
/// known, other such code, any managed code. The caller frees them.
uint32_t *sites_by_stack(const profile *p);

/// For each stack that ends with a site, the stack that ends with the next of the program's own
/// methods towards the root, or 0. The caller frees them.
uint32_t *sites_callers(const profile *p, const uint32_t *sites);

/// Whether a function is managed, and outside .NET's own libraries.
bool sites_is_own(const profile_function *function);

#endif
