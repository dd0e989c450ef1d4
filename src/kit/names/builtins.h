// The types that C# and signatures have short forms for.
#ifndef CAMEO_KIT_NAMES_BUILTINS_H
#define CAMEO_KIT_NAMES_BUILTINS_H

#include <cameo/types.h>

typedef struct builtin_type {
    const char *keyword;
    const char *name;
} builtin_type;

enum {
    BUILTIN_TYPE_COUNT = CAMEO_ELEMENT_TYPE_OBJECT + 1
};

// By element. An element that is not a whole type has null members.
extern const builtin_type cameo__builtin_types[BUILTIN_TYPE_COUNT];

// The element of the type with this full name, which need not end in a NUL; else zero.
uint8_t cameo__builtin_element(const char *name, size_t size);

#endif
