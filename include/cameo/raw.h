/// The raw layer: every method with the runtime's own parameters, for hot paths.
///
/// These calls need no scope and allocate nothing, but for a handle that is destroyed during a
/// suspension. They check the runtime's version and guard against its faults, and do no more: text
/// is UTF-16, buffers are the caller's, and COM references are the caller's to release.
/// After a failure, trust no out-parameter. The rules of each call's scoped form hold for it too.
///
/// A buffer comes as its data, its capacity in items, and a place for its length. A string's length
/// counts its NUL. Given too small a buffer, some calls fail with CAMEO_E_INSUFFICIENT_BUFFER, some
/// succeed with CAMEO_S_TRUNCATION, and some just succeed: take a length that reaches the capacity
/// to mean that there may be more. An enumeration of metadata starts from a null cursor, ends with
/// CAMEO_S_FALSE, and is freed with cameo_raw_md_close_enum.
#ifndef CAMEO_RAW_H
#define CAMEO_RAW_H

#include <cameo/generated/raw_assembly_emit.h>
#include <cameo/generated/raw_assembly_import.h>
#include <cameo/generated/raw_emit.h>
#include <cameo/generated/raw_enumerator.h>
#include <cameo/generated/raw_function_control.h>
#include <cameo/generated/raw_import.h>
#include <cameo/generated/raw_info.h>
#include <cameo/generated/raw_method_malloc.h>
#include <cameo/generated/raw_reference_provider.h>
#include <cameo/scope.h>

/// IUnknown::QueryInterface. The caller releases `*out`. A success with a null interface is turned
/// into CAMEO_E_NOINTERFACE.
CAMEO_MUST_USE cameo_hr cameo_raw_query_interface(void *object, const cameo_guid *iid, void **out);

/// IUnknown::AddRef. Returns the new count, which is for debugging only. `object` may be null.
uint32_t cameo_raw_add_ref(void *object);

/// IUnknown::Release. Returns the new count, which is for debugging only. `object` may be null.
uint32_t cameo_raw_release(void *object);

/// Hands a COM reference to a scope, which will release it; at once, if this fails. A null `object`
/// fails with CAMEO_E_NOINTERFACE.
CAMEO_MUST_USE cameo_hr cameo_scope_own(cameo_scope *s, void *object);

/// The IIDs of the views of a module's metadata.
extern const cameo_guid cameo_iid_metadata_import2;
extern const cameo_guid cameo_iid_metadata_assembly_import;
extern const cameo_guid cameo_iid_metadata_emit2;
extern const cameo_guid cameo_iid_metadata_assembly_emit;

#endif
