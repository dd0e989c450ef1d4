// What a row of the site table says beyond its method: its lines, its callers' lines and its
// routes; or for native code, its threads. It may also name the native functions that it calls.
#ifndef CAMEO_REPORT_TEXT_SITE_DETAILS_H
#define CAMEO_REPORT_TEXT_SITE_DETAILS_H

#include "report/model/profile.h"
#include "report/model/tally.h"

#include <stdio.h>

/// Starts zeroed, but for `shows_native`.
typedef struct {
    bool shows_native;
    tally lines, callers, routes, natives;
    tally threads; // by name, of samples with no site
} site_details;

/// `site` and `caller` are stacks, or 0.
void site_details_add(site_details *d, const profile *p, const profile_sample *sample,
                      uint32_t site, uint32_t caller);

/// Ends the row, whose samples add up to `total`, and may add a line at `indent`. Frees `d`'s
/// parts.
void site_details_write(FILE *out, site_details *d, const profile *p, uint64_t total, int indent);

#endif
