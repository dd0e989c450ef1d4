// What the fuzz targets share: libFuzzer's entry points, and ways to check and to split an input.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

#define COUNT(array) (sizeof(array) / sizeof *(array))

/// A property that must hold whatever the input.
#define CHECK(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

_Noreturn static inline void fuzz_fail(const char *file, int line, const char *what)
{
    printf("%s:%d: does not hold: %s\n", file, line, what);
    fflush(stdout);
    abort();
}

typedef struct {
    const uint8_t *data;
    size_t size;
} fuzz_input;

/// Takes up to `size` bytes from the front.
static inline fuzz_input fuzz_take(fuzz_input *in, size_t size)
{
    fuzz_input part = {in->data, size < in->size ? size : in->size};
    in->data += part.size;
    in->size -= part.size;
    return part;
}

/// Takes a little-endian number of `size` bytes. Those past the end are zeroes.
static inline uint64_t fuzz_number(fuzz_input *in, size_t size)
{
    fuzz_input part = fuzz_take(in, size);
    uint64_t value = 0;
    memcpy(&value, part.data, part.size);
    return value;
}

/// A copy with nothing on either side, so that ASan sees a read outside it. Release with free.
static inline void *fuzz_copy(fuzz_input in)
{
    void *copy = malloc(in.size); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
    CHECK(copy);
    return memcpy(copy, in.data, in.size);
}

/// The same as a string.
static inline char *fuzz_text(fuzz_input in)
{
    char *text = strndup((const char *)in.data, in.size);
    CHECK(text);
    return text;
}

static inline bool fuzz_within(const void *part, size_t size, fuzz_input whole)
{
    uintptr_t offset = (uintptr_t)part - (uintptr_t)whole.data;
    return !size || (offset <= whole.size && size <= whole.size - offset);
}

static inline bool fuzz_same(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return a_size == b_size && (!a_size || memcmp(a, b, a_size) == 0);
}

#endif
