/// The runtime's COM objects, the functions that it calls back, and other types that the bindings
/// share.
#ifndef CAMEO_HANDLES_H
#define CAMEO_HANDLES_H

#include <cameo/types.h>

/// The runtime's BOOL: four bytes, and true if not zero.
typedef int32_t cameo_bool32;

/// A module's metadata, for reading with cameo_md_*. The scope that opened it owns it.
typedef struct cameo_metadata {
    void *import;          ///< IMetaDataImport2
    void *assembly_import; ///< IMetaDataAssemblyImport
} cameo_metadata;
CAMEO_RESULT(cameo_metadata);

/// A module's metadata, for changing with cameo_emit_*. The scope that opened it owns it.
typedef struct cameo_emitter {
    void *emit;          ///< IMetaDataEmit2
    void *assembly_emit; ///< IMetaDataAssemblyEmit
} cameo_emitter;
CAMEO_RESULT(cameo_emitter);

/// IMethodMalloc. The scope that asked for it owns it.
typedef struct cameo_method_malloc {
    void *object;
} cameo_method_malloc;
CAMEO_RESULT(cameo_method_malloc);

/// ICorProfilerFunctionControl, valid only during get_rejit_parameters.
typedef struct cameo_function_control {
    void *object;
} cameo_function_control;

/// ICorProfilerAssemblyReferenceProvider, valid only during get_assembly_references.
typedef struct cameo_reference_provider {
    void *object;
} cameo_reference_provider;

/// One of the runtime's enumerators, from the raw layer. Free it with cameo_raw_release.
typedef struct cameo_enumerator {
    void *object;
} cameo_enumerator;

/// The value of a constant field or the default of a parameter. With no value, the runtime gives
/// CAMEO_ELEMENT_TYPE_VOID, and takes that or all zeroes.
typedef struct cameo_constant {
    cameo_element_type type;
    const void *data; ///< Perhaps unaligned. A string is UTF-16, with no NUL.
    uint32_t length;  ///< A string's length in units; otherwise 0.
} cameo_constant;

/// An EventPipe event, valid only during event_pipe_event_delivered.
typedef struct cameo_event {
    cameo_provider_id provider;
    uint32_t id;
    uint32_t version;
    cameo_bytes metadata; ///< The event's name and fields; empty for most of the runtime's own.
    cameo_bytes payload;  ///< The fields' values, packed and unaligned.
    const cameo_guid *activity;         ///< May be null.
    const cameo_guid *related_activity; ///< May be null.
    cameo_thread_id thread;             ///< Zero for the calling thread.
    cameo_address_list frames;          ///< Usually empty.
} cameo_event;

/// StackSnapshotCallback. `function` is zero for a run of native frames. A failure ends the walk.
typedef cameo_hr(CAMEO_CALL *cameo_snapshot_callback)(cameo_function_id function, uintptr_t ip,
                                                      cameo_frame_info frame, uint32_t context_size,
                                                      const uint8_t *context, void *data);

/// ObjectReferenceCallback. `reference` points into `object`. Return true to go on.
typedef cameo_bool32(CAMEO_CALL *cameo_reference_callback)(cameo_object_id object,
                                                           const cameo_object_id *reference,
                                                           void *data);

/// ObjectCallback. Return true to go on.
typedef cameo_bool32(CAMEO_CALL *cameo_object_callback)(cameo_object_id object, void *data);

/// EventPipeProviderCallback. `filter` may be null.
typedef void(CAMEO_CALL *cameo_provider_callback)(const uint8_t *source, uint32_t enabled,
                                                  uint8_t level, uint64_t any_keywords,
                                                  uint64_t all_keywords,
                                                  const cameo_filter_data *filter, void *data);

/// FunctionIDMapper and FunctionIDMapper2. Clear `hook` to leave a function without hooks. What is
/// returned, which must not be zero, is given to the hooks in place of the function's id.
typedef uintptr_t(CAMEO_CALL *cameo_id_mapper)(cameo_function_id function, cameo_bool32 *hook);
typedef uintptr_t(CAMEO_CALL *cameo_id_mapper2)(cameo_function_id function, void *data,
                                                cameo_bool32 *hook);

/// FunctionEnter3WithInfo and its leave and tailcall forms. `id` is the function's, or what the
/// mapper returned.
typedef void(CAMEO_CALL *cameo_elt_hook)(uintptr_t id, cameo_elt_info call);

/// FunctionEnter, FunctionEnter2, FunctionEnter3 and their leave and tailcall forms, whose calling
/// conventions are the runtime's own. Cast to it.
typedef void (*cameo_naked_hook)(void);

#endif
