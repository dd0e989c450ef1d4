// The agent's entry point: picks one of its profilers by the class id that the runtime asks for.
#include <cameo.h>
#include <string.h>

extern const cameo_profiler agent_record_profiler, agent_trace_profiler;

static bool has_id(const cameo_profiler *profiler, const cameo_guid *clsid)
{
    cameo_guid id = cameo_guid_parse(profiler->guid + strlen(CAMEO_GUID_MARKER)).value;
    return clsid && cameo_guid_equal(&id, clsid);
}

CAMEO_ENTRY_POINT(clsid, iid, out)
{
    // With no match, the kit refuses for `trace`, and tells a launcher why.
    bool is_record = has_id(&agent_record_profiler, clsid);
    return cameo_profiler_get_class_object(
        is_record ? &agent_record_profiler : &agent_trace_profiler, clsid, iid, out);
}
