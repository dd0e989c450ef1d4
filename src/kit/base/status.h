// The table of named statuses.
#ifndef KIT_BASE_STATUS_H
#define KIT_BASE_STATUS_H

#include <stdint.h>

extern const uint32_t cameo__status_codes[];

// For each code a name and a message, each with its NUL; then an empty name. Pointers to them would
// take more room than the text, for the loader must relocate each.
extern const char cameo__status_texts[];

#endif
