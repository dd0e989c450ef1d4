/// Text: UTF-8 and UTF-16, formatting, and GUIDs. Everything here may be used on any thread.
#ifndef CAMEO_TEXT_H
#define CAMEO_TEXT_H

#include <cameo/scope.h>

/// Converts `length` units to a string that `s` owns. An unpaired surrogate becomes U+FFFD.
CAMEO_MUST_USE cameo_string_result cameo_to_utf8(cameo_scope *s, const cameo_char16 *text,
                                                 size_t length);

/// Converts a string to UTF-16 that `s` owns, with a NUL after its length. A null `text` gives
/// null data. Fails with CAMEO_E_BAD_UTF8 rather than change a name.
CAMEO_MUST_USE cameo_utf16_result cameo_to_utf16(cameo_scope *s, const char *text);

/// Converts `length` units into the caller's buffer, without allocating. Like snprintf, it returns
/// the full size less the NUL, and writes as many whole characters as fit, then a NUL.
size_t cameo_raw_to_utf8(char *buffer, size_t capacity, const cameo_char16 *text, size_t length);

/// A copy of `text`, which `s` owns, that is safe to print on one line of a terminal: each control
/// character, line separator or mark that changes direction, and each run of bytes that is not
/// UTF-8, becomes `?`. Names and strings of the profiled program may hold anything.
CAMEO_MUST_USE cameo_string_result cameo_to_printable(cameo_scope *s, const char *text);

/// cameo_to_printable in place, without allocating. The text never grows. Returns `text`.
char *cameo_raw_to_printable(char *text);

/// printf into a string that `s` owns.
CAMEO_MUST_USE CAMEO_PRINTF(2, 3) cameo_string_result
    cameo_text_format(cameo_scope *s, const char *format, ...);

/// Reads a GUID in either case, with or without braces. Fails with CAMEO_E_INVALIDARG.
CAMEO_MUST_USE cameo_guid_result cameo_guid_parse(const char *text);

/// The buffer size that cameo_guid_format needs.
#define CAMEO_GUID_TEXT_SIZE 37

/// Writes a GUID in lower case, without braces, and returns `text`.
char *cameo_guid_format(const cameo_guid *guid, char text[CAMEO_GUID_TEXT_SIZE]);

/// Whether two GUIDs are the same.
bool cameo_guid_equal(const cameo_guid *a, const cameo_guid *b);

#endif
