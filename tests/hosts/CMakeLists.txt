# In a cross build, hosts/dotnet starts a runtime of the platform that is being built for.
set(folder ${PROJECT_BINARY_DIR}/hosts)
set(tools ${PROJECT_SOURCE_DIR}/.tools)
add_executable(dotnet dotnet.c)
set_target_properties(dotnet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
target_link_libraries(dotnet PRIVATE ${CMAKE_DL_LIBS})

if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(runtime arm64/10)
    # What an emulated `cameo` can start, with no help from the kernel's binfmt_misc.
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" qemu)
    file(GENERATE OUTPUT ${folder}/emulated/dotnet
         CONTENT "#!/bin/sh\nexec '${qemu}' '${folder}/dotnet' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
elseif(CAMEO_SYSROOT STREQUAL "linux-musl-x64")
    set(runtime musl/10)
    target_sources(dotnet PRIVATE glibc_parts.c)
    target_compile_options(dotnet PRIVATE -Wno-missing-prototypes -fvisibility=default)
    target_link_options(dotnet PRIVATE -rdynamic LINKER:-rpath,${folder})
    file(MAKE_DIRECTORY ${folder})
    foreach(name libstdc++.so.6 libgcc_s.so.1)
        file(CREATE_LINK /usr/lib/x86_64-linux-gnu/${name} ${folder}/${name} SYMBOLIC)
    endforeach()
    file(CREATE_LINK ${CMAKE_SYSROOT}/usr/lib/x86_64-linux-musl/libc.so
         ${folder}/ld-linux-x86-64.so.2 SYMBOLIC)
else()
    set(runtime dotnet/8/lib/dotnet)
    # An old-style run path also serves the libraries that the runtime opens.
    target_link_options(dotnet PRIVATE -Wl,--no-as-needed -pthread LINKER:--disable-new-dtags
                        LINKER:--dynamic-linker,${CMAKE_SYSROOT}/lib64/ld-linux-x86-64.so.2
                        LINKER:-rpath,${CMAKE_SYSROOT}/lib64:${tools}/libstdcxx/lib)
endif()
target_compile_definitions(dotnet PRIVATE DOTNET_ROOT="${tools}/${runtime}")
