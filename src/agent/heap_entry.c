// The entry point of libcameo-heap.so.
#include "agent/snapshot/profiler.h"

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    return cameo_profiler_get_class_object(&agent_heap_profiler, clsid, iid, out);
}
