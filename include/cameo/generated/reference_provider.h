/// Usable during get_assembly_references.
/// Generated from spec/reference_provider.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_REFERENCE_PROVIDER_H
#define CAMEO_GENERATED_REFERENCE_PROVIDER_H

#include <cameo/handles.h>
#include <cameo/scope.h>

/// ICorProfilerAssemblyReferenceProvider::AddAssemblyReference. Declares a reference that you will
/// add when the module has loaded.
CAMEO_MUST_USE cameo_hr cameo_reference_provider_add_assembly_reference(
    cameo_scope *s, cameo_reference_provider provider, const cameo_assembly_reference *reference);

#endif
