# Our reading of .eh_frame is compared with libdw's.
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)
target_link_libraries(agent_eh_frame_test PRIVATE PkgConfig::libdw)
