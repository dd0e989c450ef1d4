/// Plain values and lists, with their results.
#ifndef CAMEO_VALUES_H
#define CAMEO_VALUES_H

#include <cameo/status.h>
#include <stddef.h>

/// Declares `type_list`, a read-only run of `type`, and its result.
#define CAMEO_LIST(type)         \
    typedef struct type##_list { \
        const type *items;       \
        size_t count;            \
    } type##_list;               \
    CAMEO_RESULT(type##_list)

/// Loops over a `type_list`, which is evaluated once, with each item in `type name`. `break`,
/// `continue` and `return` work as in any loop.
#define CAMEO_FOR_EACH(type, name, list)                                                     \
    for (type##_list name##_rest_ = (list), *name##_more_ = &name##_rest_;                   \
         name##_more_ && name##_rest_.count > 0; name##_rest_.items++, name##_rest_.count--) \
        for (type name = (name##_more_ = NULL, *name##_rest_.items); !name##_more_;          \
             name##_more_ = &name##_rest_)

// One-word names for C's own types, so that they have results and work in the macros.
typedef bool cameo_bool;
typedef int32_t cameo_i32;
typedef int64_t cameo_i64;
typedef uint32_t cameo_u32;
typedef uint64_t cameo_u64;
typedef double cameo_f64;
typedef size_t cameo_size;
typedef uintptr_t cameo_address;
typedef void *cameo_pointer;

/// Valid UTF-8 that ends in a NUL.
typedef const char *cameo_string;

/// A UTF-16 unit, the runtime's WCHAR. `u"text"` is an array of them; wchar_t on Linux is not.
typedef uint_least16_t cameo_char16;

/// UTF-16 text and its length in units.
typedef struct cameo_utf16 {
    const cameo_char16 *data;
    size_t length;
} cameo_utf16;

/// A run of bytes that someone else owns. `data` may be null if `size` is 0.
typedef struct cameo_bytes {
    const uint8_t *data;
    size_t size;
} cameo_bytes;

/// A GUID, laid out as the runtime has it.
typedef struct cameo_guid {
    uint32_t data1;
    uint16_t data2;
    uint16_t data3;
    uint8_t data4[8];
} cameo_guid;

CAMEO_RESULT(cameo_bool);
CAMEO_RESULT(cameo_i32);
CAMEO_RESULT(cameo_i64);
CAMEO_RESULT(cameo_u32);
CAMEO_RESULT(cameo_u64);
CAMEO_RESULT(cameo_f64);
CAMEO_RESULT(cameo_size);
CAMEO_RESULT(cameo_address);
CAMEO_RESULT(cameo_pointer);
CAMEO_RESULT(cameo_string);
CAMEO_RESULT(cameo_utf16);
CAMEO_RESULT(cameo_bytes);
CAMEO_RESULT(cameo_guid);
CAMEO_LIST(cameo_hr);
CAMEO_LIST(cameo_i32);
CAMEO_LIST(cameo_u32);
CAMEO_LIST(cameo_address);

#endif
