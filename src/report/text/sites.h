// Text for the events whose leaf is a type or a kind of wait, which say little without the
// program's own method that is behind them.
#ifndef CAMEO_REPORT_TEXT_SITES_H
#define CAMEO_REPORT_TEXT_SITES_H

#include "report/model/profile.h"

#include <stdio.h>

/// The `limit` largest pairs of a leaf and its site, after a blank line; 0 for all. A site is the
/// newest managed frame outside .NET's own libraries. For `live`, each has its recent growth.
void report_write_sites(FILE *out, const profile *p, recording_event event, size_t limit);

/// The threads that held the locks that others waited for.
void report_write_holders(FILE *out, const profile *p, recording_event event, size_t limit);

/// A chart of the live heap over time.
void report_write_snapshots(FILE *out, const profile *p, recording_event event);

#endif
