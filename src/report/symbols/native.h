// Names and source lines of native code, from ELF and DWARF by libdw.
#ifndef CAMEO_REPORT_SYMBOLS_NATIVE_H
#define CAMEO_REPORT_SYMBOLS_NATIVE_H

#include "report/model/profile.h"

typedef struct native_library native_library;

/// Finds the file with the library's build id: in the options' folder, at its recorded path, among
/// the system's debug files, or from a debuginfod server that the user has set up. Returns NULL if
/// there is none; `*stale` then says whether another build was in its place. A file with no build
/// id counts as another if it was written after `recorded`, in nanoseconds since 1970.
native_library *native_open(const recording_library *library, const profile_options *options,
                            uint64_t recorded, bool *stale);
void native_close(native_library *library);

/// The function that holds `address`: `size` is 0 if there is none, and `name` is "" if only its
/// bounds are known. The name lasts as long as the library.
recording_symbol native_symbol(const native_library *library, uint64_t address);

/// 0 if it is not known. `*file` lasts until the next call.
uint32_t native_line(native_library *library, uint64_t address, const char **file);

/// Whether the line table is in the library itself, and not in a separate debug file.
bool native_has_own_lines(const native_library *library);

/// When its file was last written, in seconds since 1970.
uint64_t native_build_time(const native_library *library);

/// Demangled, and without its version. The caller frees it.
char *native_display_name(const char *symbol);

#endif
