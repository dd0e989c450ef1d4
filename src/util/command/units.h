// Quantities as people read them: "1.25 s", "3.40 MB", "12,345".
#ifndef CAMEO_UTIL_COMMAND_UNITS_H
#define CAMEO_UTIL_COMMAND_UNITS_H

#include "util/unit.h"

#include <stdint.h>

/// Returned by value, so `units_format(...).text` can be an argument of printf.
typedef struct {
    char text[32];
} units_text;

units_text units_format(value_unit unit, uint64_t value);

/// 0 if `whole` is.
double units_percent(uint64_t part, uint64_t whole);

#endif
