/// The raw layer, which cameo/raw.h explains. Usable during get_assembly_references.
/// Generated from spec/reference_provider.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_REFERENCE_PROVIDER_H
#define CAMEO_GENERATED_RAW_REFERENCE_PROVIDER_H

#include <cameo/handles.h>

/// ICorProfilerAssemblyReferenceProvider::AddAssemblyReference: see
/// cameo_reference_provider_add_assembly_reference.
CAMEO_MUST_USE cameo_hr cameo_raw_reference_provider_add_assembly_reference(
    cameo_reference_provider provider, const cameo_assembly_reference *reference);

#endif
