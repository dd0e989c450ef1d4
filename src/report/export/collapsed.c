// The `collapsed` format: `root;...;leaf VALUE` on each line, for flame graph tools and scripts.
#include "report/export/formats.h"

#include "report/export/export.h"
#include "report/model/totals.h"
#include "util/command/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void report_write_collapsed(FILE *out, const profile *p, const report_options *options)
{
    size_t count;
    call_node *nodes = totals_as_tree(p, options->event, &count);
    // Lines share their beginnings, so one is kept and cut back: `ends` has its length by depth.
    size_t *ends = memory_new(count, sizeof *ends);
    char *line = NULL;
    size_t capacity = 0;
    size_t depth = 0;
    for (uint32_t at = 0; (at = totals_next_node(nodes, at, true, &depth));) {
        const char *name = p->functions[nodes[at].function].name;
        size_t needed = ends[depth - 1] + (strlen(name) + 1) * EXPORT_FRAME_GROWTH;
        if (!line || needed > capacity) {
            capacity = 2 * needed;
            line = memory_resize(line, capacity, 1);
        }
        ends[depth] = (size_t)(export_put_frame(line + ends[depth - 1], name) - line);
        if (nodes[at].self) {
            fwrite(line, 1, ends[depth] - 1, out);
            fprintf(out, " %" PRIu64 "\n", nodes[at].self);
        }
    }
    free(line);
    free(ends);
    free(nodes);
}
