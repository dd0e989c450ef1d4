// Adds a recording's counters to a profile.
#ifndef CAMEO_REPORT_LOAD_LOAD_COUNTERS_H
#define CAMEO_REPORT_LOAD_LOAD_COUNTERS_H

#include "report/model/profile.h"

void load_counter(profile *p, const recording_counter *recorded);

#endif
