// Checks that each structure has the runtime's size.
// Generated from spec/types.toml by `make generate`; edit that instead.
#include <cameo/types.h>

#define SIZE_IS(type, size) \
    _Static_assert(sizeof(void *) != 8 || sizeof(type) == (size), "the size of " #type)

SIZE_IS(cameo_il_map, 12);
SIZE_IS(cameo_il_to_native, 12);
SIZE_IS(cameo_field_offset, 8);
SIZE_IS(cameo_argument_range, 16);
SIZE_IS(cameo_argument_info, 24);
SIZE_IS(cameo_code_range, 16);
SIZE_IS(cameo_function_version, 16);
SIZE_IS(cameo_module_method, 16);
SIZE_IS(cameo_os_info, 12);
SIZE_IS(cameo_assembly_metadata, 56);
SIZE_IS(cameo_assembly_reference, 48);
SIZE_IS(cameo_provider_config, 32);
SIZE_IS(cameo_event_param, 16);
SIZE_IS(cameo_event_data, 16);
SIZE_IS(cameo_filter_data, 16);
SIZE_IS(cameo_generation_range, 32);
SIZE_IS(cameo_heap_range, 24);
SIZE_IS(cameo_clause_info, 32);
SIZE_IS(cameo_security_attribute, 24);
