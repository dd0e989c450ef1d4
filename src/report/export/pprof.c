// The pprof format: one event as a gzipped profile.proto message.
#include "report/export/formats.h"
#include "report/export/pprof_encoder.h"
#include "util/command/gzip.h"

#include <stdlib.h>

void report_write_pprof(FILE *out, const profile *p, const report_options *options)
{
    pprof_encoder w = pprof_encoder_new(p, options->event, 0);
    FILE *to = gzip_open(out, false);
    size_t count;
    pprof_sample *sums = pprof_sum_samples(&w, &count);
    pprof_start(&w, 0);
    for (size_t i = 0; i < count; i++) {
        fwrite(w.top.data, 1, w.top.size, to);
        w.top.size = 0;
        pprof_add_sample(&w, &sums[i]);
    }
    fwrite(w.top.data, 1, w.top.size, to);
    fclose(to);
    free(sums);
    pprof_encoder_free(&w);
}
