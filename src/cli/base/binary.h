// What an executable or a library is for, read from its headers. Never runs it.
#ifndef CAMEO_CLI_BASE_BINARY_H
#define CAMEO_CLI_BASE_BINARY_H

#include "util/bytes.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    CLI_OS_NONE,
    CLI_OS_LINUX,
    CLI_OS_WINDOWS,
    CLI_OS_MACOS
} cli_os;
typedef enum {
    CLI_CPU_OTHER,
    CLI_CPU_X64,
    CLI_CPU_X86,
    CLI_CPU_ARM64,
    CLI_CPU_ARM32
} cli_cpu;
typedef enum {
    CLI_LIBC_UNKNOWN,
    CLI_LIBC_GLIBC,
    CLI_LIBC_MUSL
} cli_libc;

/// Zeroes mean "not a binary that we know".
typedef struct cli_binary {
    cli_os os;
    cli_cpu cpu;
    cli_libc libc;
    bool is_library;
    bool stays_loaded;      ///< The loader never unloads it.
    bool is_damaged;        ///< Its headers point past its end.
    bool is_managed;        ///< A .NET assembly.
    bool is_native_aot;     ///< A .NET program compiled ahead of time, with no runtime to ask.
    bool holds_runtime;     ///< The runtime itself, or a single-file program that contains it.
    bool has_class_factory; ///< Exports DllGetClassObject.
} cli_binary;

/// Describes a file, whatever it holds.
cli_binary cli_binary_describe(byte_range contents);

/// The offset just past the next `text` at or after `from`, or 0.
size_t cli_find_text(byte_range file, size_t from, const char *text);

const char *cli_os_name(cli_os os);
const char *cli_cpu_name(cli_cpu cpu);
const char *cli_libc_name(cli_libc libc);

#endif
