// Finds the line of a `lock` statement on a System.Threading.Lock, which the C# compiler leaves out
// of the PDB, so that its code seems to be the end of the statement before.
#ifndef CAMEO_REPORT_SYMBOLS_LOCK_LINES_H
#define CAMEO_REPORT_SYMBOLS_LOCK_LINES_H

#include "report/model/profile.h"

/// Whether such a statement calls this method, directly or after a tail call.
bool lock_lines_is_callee(const char *method);

/// Whether the method is one of the lock's own.
bool lock_lines_is_of_lock(const char *method);

/// The line of the only `lock` between two statements; 0 if the source does not tell.
uint32_t lock_lines_find(const profile_document *document, uint32_t line, uint32_t next_line);

#endif
