// The names of a heap's generations.
#include "report/model/heap.h"

const char *const heap_area_names[HEAP_AREA_COUNT] = {"gen 0",  "gen 1",  "gen 2",  "large",
                                                      "pinned", "frozen", "unknown"};
