# A scope serves most requests without malloc, so they are intercepted before it too.
target_link_options(kit_out_of_memory_test PRIVATE
    LINKER:--wrap=cameo_scope_alloc,--wrap=cameo_scope_alloc_array,--wrap=malloc,--wrap=free)
target_compile_definitions(kit_version_test PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
