// The statement lies before the next one that the PDB has. Only the source tells on which line.
#include "report/symbols/lock_lines.h"

#include "report/symbols/source_file.h"
#include "util/prefix.h"

#include <string.h>

#define LOCK "System.Threading.Lock."

enum {
    LINES_SEARCHED = 4 // if it is a method's first statement
};

bool lock_lines_is_callee(const char *method)
{
    return str_starts_with(method, LOCK "EnterScope(") ||
           str_starts_with(method, LOCK "EnterAndGetCurrentThreadId(") ||
           str_starts_with(method, LOCK "TryEnterSlow(");
}

bool lock_lines_is_of_lock(const char *method)
{
    return str_starts_with(method, LOCK);
}

static bool has_lock_statement(byte_range line)
{
    return memmem(line.data, line.size, "lock (", strlen("lock (")) ||
           memmem(line.data, line.size, "lock(", strlen("lock("));
}

uint32_t lock_lines_find(const profile_document *document, uint32_t line, uint32_t next_line)
{
    source_file source = source_open(document);
    uint32_t found = 0, count = 0;
    line = line < next_line             ? line + 1
           : next_line > LINES_SEARCHED ? next_line - LINES_SEARCHED
                                        : 1;
    for (byte_range text; line <= next_line && source_read_line(&source, line, &text); line++) {
        if (has_lock_statement(text)) {
            found = line;
            count++;
        }
    }
    source_close(&source);
    return count == 1 ? found : 0;
}
