// What a quantity is measured in.
#ifndef CAMEO_UTIL_UNIT_H
#define CAMEO_UTIL_UNIT_H

typedef enum {
    UNIT_NANOSECONDS,
    UNIT_BYTES,
    UNIT_COUNT
} value_unit;

/// The name that pprof and the page use.
static inline const char *unit_name(value_unit unit)
{
    return unit == UNIT_NANOSECONDS ? "nanoseconds" : unit == UNIT_BYTES ? "bytes" : "count";
}

#endif
