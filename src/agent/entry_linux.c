// The agent's entry point: picks one of its profilers by the class id that the runtime asks for.
#include <cameo.h>
#include <string.h>

extern const cameo_profiler agent_record_profiler, agent_trace_profiler;

static const cameo_profiler *const profilers[] = {
    &agent_record_profiler,
    &agent_trace_profiler,
};

static bool has_id(const cameo_profiler *profiler, const cameo_guid *clsid)
{
    cameo_guid id = cameo_guid_parse(profiler->guid + strlen(CAMEO_GUID_MARKER)).value;
    return clsid && cameo_guid_equal(&id, clsid);
}

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    // With no match, the kit refuses for the last one, and tells a launcher why.
    size_t i = 0;
    while (i + 1 < sizeof profilers / sizeof(cameo_profiler *) && !has_id(profilers[i], clsid))
        i++;
    return cameo_profiler_get_class_object(profilers[i], clsid, iid, out);
}
