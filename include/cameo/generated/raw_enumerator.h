/// The raw layer, which cameo/raw.h explains. The runtime's enumerators, for the raw layer.
/// ICorProfilerObjectEnum, FunctionEnum, MethodEnum and ThreadEnum have the same slots.
/// Generated from spec/enumerator.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_ENUMERATOR_H
#define CAMEO_GENERATED_RAW_ENUMERATOR_H

#include <cameo/handles.h>

/// ICorProfilerModuleEnum::Skip. Passes over some items.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerator_skip(cameo_enumerator enumerator, uint32_t count);

/// ICorProfilerModuleEnum::Reset. Goes back to the first item.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerator_reset(cameo_enumerator enumerator);

/// ICorProfilerModuleEnum::Clone. A new enumerator over the same items, at the first of them.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerator_clone(cameo_enumerator enumerator,
                                                   cameo_enumerator *copy);

/// ICorProfilerModuleEnum::GetCount. The number of items.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerator_get_count(cameo_enumerator enumerator,
                                                       uint32_t *count);

/// ICorProfilerModuleEnum::Next. Copies the next items, of the type that the enumerator was made
/// for; CAMEO_S_FALSE with the last ones.
CAMEO_MUST_USE cameo_hr cameo_raw_enumerator_next(cameo_enumerator enumerator, uint32_t capacity,
                                                  void *items, uint32_t *count);

#endif
