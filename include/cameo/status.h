/// Statuses and results: the kit's one way of reporting failure.
///
/// A call returns a bare status, or a result that pairs a status with a value. A failed result
/// holds zeroes, and "" for its strings. Everything here may be used on any thread.
#ifndef CAMEO_STATUS_H
#define CAMEO_STATUS_H

#include <cameo/compiler.h>
#include <cameo/generated/statuses.h>
#include <stdbool.h>
#include <stdint.h>

/// An HRESULT. It is a struct so that `if (hr)` does not compile: some successes are not zero.
typedef struct cameo_hr {
    int32_t code;
} cameo_hr;

/// A status from its number.
#define CAMEO_HR(number) ((cameo_hr){(int32_t)(number)})

/// FAILED. Whether a status is a failure.
static inline bool cameo_failed(cameo_hr hr)
{
    return hr.code < 0;
}

/// SUCCEEDED. Whether a status is a success of any kind.
static inline bool cameo_succeeded(cameo_hr hr)
{
    return hr.code >= 0;
}

/// Whether two statuses are the same.
static inline bool cameo_hr_equal(cameo_hr a, cameo_hr b)
{
    return a.code == b.code;
}

/// The runtime's name for a status, such as "E_FAIL", or "unknown status". The text is static.
const char *cameo_hr_name(cameo_hr hr);

/// What a status means, as a phrase. The text is static, and never null.
const char *cameo_hr_message(cameo_hr hr);

/// Declares `type_result`, the result that carries a `type`.
#define CAMEO_RESULT(type)         \
    typedef struct type##_result { \
        cameo_hr hr;               \
        type value;                \
    } type##_result

/// Returns a failed status from the calling function, and otherwise goes on.
#define CAMEO_CHECK(status)                 \
    do {                                    \
        cameo_hr cameo__checked = (status); \
        if (cameo_failed(cameo__checked))   \
            return cameo__checked;          \
    } while (0)

/// Drops a status on purpose; compilers warn of one that is dropped otherwise.
static inline void cameo_hr_ignore(cameo_hr hr)
{
    (void)hr;
}

/// Declares `type name` with a result's value, or returns its failed status from the calling
/// function. This is CAMEO_TRY in ISO C.
#define CAMEO_LET(type, name, result)        \
    type##_result name##_result_ = (result); \
    CAMEO_CHECK(name##_result_.hr);          \
    type name = name##_result_.value

#if defined(__GNUC__)
/// A result's value; if it failed, returns its status from the calling function. GCC and Clang.
#define CAMEO_TRY(result) CAMEO__TRY(result, CAMEO__JOIN(cameo__tried, __COUNTER__))
#define CAMEO__TRY(result, tried)     \
    __extension__({                   \
        __auto_type tried = (result); \
        if (cameo_failed(tried.hr))   \
            return tried.hr;          \
        tried.value;                  \
    })
#define CAMEO__JOIN(a, b) CAMEO__JOIN_EXPANDED(a, b)
#define CAMEO__JOIN_EXPANDED(a, b) a##b
#endif

#endif
