// Adds a recorded request to a profile.
#ifndef CAMEO_REPORT_LOAD_LOAD_REQUESTS_H
#define CAMEO_REPORT_LOAD_LOAD_REQUESTS_H

#include "report/model/profile.h"

/// `route` is text of the profile's, and `stack` has it as its one frame.
void load_request(profile *p, const recording_request *recorded, const char *route, uint32_t stack,
                  uint32_t thread);

#endif
