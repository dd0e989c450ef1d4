/// Structures that the runtime reads and writes.
/// Generated from spec/types.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_STRUCTS_H
#define CAMEO_GENERATED_STRUCTS_H

#include <cameo/generated/ids.h>

/// COR_IL_MAP. Where an instruction moved to when its method was rewritten.
typedef struct cameo_il_map {
    uint32_t old_offset;
    uint32_t new_offset;
    int32_t accurate;
} cameo_il_map;
CAMEO_RESULT(cameo_il_map);
CAMEO_LIST(cameo_il_map);

/// COR_DEBUG_IL_TO_NATIVE_MAP. The native code that stands for one IL offset.
typedef struct cameo_il_to_native {
    uint32_t il_offset;
    uint32_t native_start;
    uint32_t native_end;
} cameo_il_to_native;
CAMEO_RESULT(cameo_il_to_native);
CAMEO_LIST(cameo_il_to_native);

/// COR_FIELD_OFFSET. Where a field lies in its object.
typedef struct cameo_field_offset {
    cameo_field_def field;
    uint32_t offset;
} cameo_field_offset;
CAMEO_RESULT(cameo_field_offset);
CAMEO_LIST(cameo_field_offset);

/// COR_PRF_FUNCTION_ARGUMENT_RANGE. The memory that holds an argument or a return value.
typedef struct cameo_argument_range {
    uintptr_t start;
    uint32_t length;
} cameo_argument_range;
CAMEO_RESULT(cameo_argument_range);
CAMEO_LIST(cameo_argument_range);

/// COR_PRF_FUNCTION_ARGUMENT_INFO. The arguments of a call; `ranges` runs on for `count` entries.
typedef struct cameo_argument_info {
    uint32_t count;
    uint32_t total_size;
    cameo_argument_range ranges[1];
} cameo_argument_info;

/// COR_PRF_CODE_INFO. A run of native code.
typedef struct cameo_code_range {
    uintptr_t start;
    size_t size;
} cameo_code_range;
CAMEO_RESULT(cameo_code_range);
CAMEO_LIST(cameo_code_range);

/// COR_PRF_FUNCTION. One version of a function.
typedef struct cameo_function_version {
    cameo_function_id function;
    cameo_rejit_id rejit;
} cameo_function_version;
CAMEO_RESULT(cameo_function_version);
CAMEO_LIST(cameo_function_version);

/// COR_PRF_METHOD. A method, by its module and token.
typedef struct cameo_module_method {
    cameo_module_id module;
    cameo_method_def method;
} cameo_module_method;
CAMEO_RESULT(cameo_module_method);
CAMEO_LIST(cameo_module_method);

/// OSINFO. An operating system that an assembly names; runtimes ignore it.
typedef struct cameo_os_info {
    uint32_t platform;
    uint32_t major;
    uint32_t minor;
} cameo_os_info;

/// ASSEMBLYMETADATA. An assembly's version and culture. Leave what you do not need zero.
typedef struct cameo_assembly_metadata {
    uint16_t major;
    uint16_t minor;
    uint16_t build;
    uint16_t revision;
    cameo_char16 *locale;
    uint32_t locale_length;
    uint32_t *processors;
    uint32_t processor_count;
    cameo_os_info *systems;
    uint32_t system_count;
} cameo_assembly_metadata;

/// COR_PRF_ASSEMBLY_REFERENCE_INFO. An assembly that a profiler will add a reference to.
typedef struct cameo_assembly_reference {
    const void *public_key;
    uint32_t public_key_size;
    const cameo_char16 *name;
    const cameo_assembly_metadata *metadata;
    const void *hash;
    uint32_t hash_size;
    uint32_t flags;
} cameo_assembly_reference;

/// COR_PRF_EVENTPIPE_PROVIDER_CONFIG. What a session wants from one provider. Write the name as
/// u"Name".
typedef struct cameo_provider_config {
    const cameo_char16 *name;
    uint64_t keywords;
    cameo_event_level level;
    const cameo_char16 *filter;
} cameo_provider_config;

/// COR_PRF_EVENTPIPE_PARAM_DESC. A field of an event that the profiler defines. `element_type` is
/// for arrays.
typedef struct cameo_event_param {
    cameo_event_type type;
    cameo_event_type element_type;
    const cameo_char16 *name;
} cameo_event_param;

/// COR_PRF_EVENT_DATA. A piece of the payload of an event that the profiler writes.
typedef struct cameo_event_data {
    uint64_t address;
    uint32_t size;
    uint32_t reserved;
} cameo_event_data;
CAMEO_RESULT(cameo_event_data);
CAMEO_LIST(cameo_event_data);

/// COR_PRF_FILTER_DATA. The arguments that a session gave a provider.
typedef struct cameo_filter_data {
    uint64_t address;
    uint32_t size;
    uint32_t type;
} cameo_filter_data;

/// COR_PRF_GC_GENERATION_RANGE. A run of the GC heap.
typedef struct cameo_generation_range {
    cameo_gc_generation generation;
    cameo_object_id start;
    uintptr_t length;
    uintptr_t reserved_length;
} cameo_generation_range;
CAMEO_RESULT(cameo_generation_range);
CAMEO_LIST(cameo_generation_range);

/// COR_PRF_NONGC_HEAP_RANGE. A run of the heap whose objects are never moved or freed.
typedef struct cameo_heap_range {
    cameo_object_id start;
    uintptr_t length;
    uintptr_t reserved_length;
} cameo_heap_range;
CAMEO_RESULT(cameo_heap_range);
CAMEO_LIST(cameo_heap_range);

/// COR_PRF_EX_CLAUSE_INFO. The catch, finally or filter that is about to run.
typedef struct cameo_clause_info {
    cameo_clause_type type;
    uintptr_t program_counter;
    uintptr_t frame_pointer;
    uintptr_t shadow_stack_pointer;
} cameo_clause_info;
CAMEO_RESULT(cameo_clause_info);
CAMEO_LIST(cameo_clause_info);

/// COR_SECATTR. A security attribute, by its constructor and blob.
typedef struct cameo_security_attribute {
    cameo_member_ref constructor;
    const void *blob;
    uint32_t blob_size;
} cameo_security_attribute;

#endif
