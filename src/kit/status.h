// The table of named statuses.
#ifndef KIT_STATUS_H
#define KIT_STATUS_H

#include <stddef.h>
#include <stdint.h>

typedef struct cameo__status {
    uint32_t code;
    const char *name;
    const char *message;
} cameo__status;

// Ends with a null name.
extern const cameo__status cameo__statuses[];

#endif
