/// The few things that the kit asks of a compiler beyond ISO C11.
#ifndef CAMEO_COMPILER_H
#define CAMEO_COMPILER_H

#if defined(__cplusplus)
#error "cameo's headers are C11, not C++: include them in a .c file, and call your C++ from there"
#endif

/// CAMEO_MUST_USE has a dropped result warned of; CAMEO_PRINTF, a wrong argument for a format.
#if defined(__GNUC__)
#define CAMEO_MUST_USE __attribute__((warn_unused_result))
#if defined(__MINGW32__) && !defined(__clang__) // where GCC takes `printf` for the old Windows one
#define CAMEO_PRINTF(at, first) __attribute__((format(gnu_printf, at, first)))
#else
#define CAMEO_PRINTF(at, first) __attribute__((format(printf, at, first)))
#endif
// A callback of the wrong type would be called with the wrong arguments, and older compilers only
// warn of it.
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#else
#define CAMEO_MUST_USE
#define CAMEO_PRINTF(at, first)
#endif

/// CAMEO_EXPORT marks a function that the runtime looks up; CAMEO_CALL, one that it calls.
#if defined(_WIN32)
#define CAMEO_EXPORT __declspec(dllexport)
#define CAMEO_CALL __stdcall
#else
#define CAMEO_EXPORT __attribute__((visibility("default")))
#define CAMEO_CALL
#endif

#endif
