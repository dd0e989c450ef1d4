/// The raw layer, which cameo/raw.h explains. The allocator of method bodies.
/// Generated from spec/method_malloc.toml by `make generate`; edit that instead.
#ifndef CAMEO_GENERATED_RAW_METHOD_MALLOC_H
#define CAMEO_GENERATED_RAW_METHOD_MALLOC_H

#include <cameo/handles.h>

/// IMethodMalloc::Alloc. Memory for a method body, which lives as long as the module; null if there
/// is none.
CAMEO_MUST_USE void *cameo_raw_method_malloc_alloc(cameo_method_malloc allocator, uint32_t size);

#endif
