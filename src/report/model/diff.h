// Compares one event of two profiles, method by method, and tells a change from sampling noise.
#ifndef CAMEO_REPORT_MODEL_DIFF_H
#define CAMEO_REPORT_MODEL_DIFF_H

#include "report/model/profile.h"

#include <stdio.h>

/// A change is real if it is more than this many standard deviations of the noise.
#define DIFF_SIGMAS 3

enum {
    DIFF_BEFORE,
    DIFF_AFTER,
    DIFF_SIDES
};

typedef struct {
    const profile *p;
    uint32_t *row_of; // for each function, its row; PROFILE_NONE if it has no samples
    double scale;     // already applied to every figure below and in the rows
    double total;
    double step;   // the value of a typical sample
    double floor;  // the variance that even the total has
    bool periodic; // sampled by a clock, which fixes the number of samples
} diff_side;

/// A method. Functions of one name are the same method.
typedef struct {
    const profile_function *function;
    double self[DIFF_SIDES], total[DIFF_SIDES];
    uint32_t in[DIFF_SIDES]; // its function on each side, or PROFILE_NONE
} diff_row;

typedef struct {
    recording_event event;
    diff_side sides[DIFF_SIDES];
    diff_row *rows; // by falling growth of self
    size_t row_count;
    bool normalized;
} diff;

/// Both profiles recorded `event`, and outlive the result. With `normalize`, `after` is scaled to
/// the total of `before`, so that only shares are compared.
diff diff_compare(const profile *before, const profile *after, recording_event event,
                  bool normalize);

void diff_free(diff *d);

static inline double diff_change(const double values[DIFF_SIDES])
{
    return values[DIFF_AFTER] - values[DIFF_BEFORE];
}

/// A figure that is not negative, as the nearest integer that there is.
static inline uint64_t diff_round(double value)
{
    return value < 0x1p64 ? (uint64_t)(value + 0.5) : UINT64_MAX;
}

/// The largest change between `values` that sampling alone explains.
double diff_noise(const diff *d, const double values[DIFF_SIDES]);

typedef struct {
    bool total_failed;
    const diff_row *worst; // of the rows that failed, the one that grew most; or NULL
    double resolution;     // the growth that noise could hide, as a percentage of the total before
} diff_verdict;

/// The gate. The total, or a method's self, fails if it grew by more than `percent` of the total
/// before, and by more than the noise.
diff_verdict diff_judge(const diff *d, double percent);

/// `limit` is the most rows of a table; 0 for all. The caller checks `out` for errors afterwards.
typedef void diff_writer(FILE *out, const diff *d, size_t limit);

#endif
