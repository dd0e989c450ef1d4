// The runtime's LookupMap: a module's table of classes or fields, by metadata row.
#ifndef CAMEO_AGENT_SNAPSHOT_LOOKUP_MAP_H
#define CAMEO_AGENT_SNAPSHOT_LOOKUP_MAP_H

#include <stdint.h>

#define MODULE_SIZE 0x600 ///< At least, of the part of a Module that is searched for its tables.

/// One block of the table.
typedef struct {
    uintptr_t next, rows;
    uint32_t count;
} lookup_map;

#endif
