// The table of built-in types. Calls nothing.
#include "kit/names/builtins.h"

#include <string.h>

const builtin_type cameo__builtin_types[BUILTIN_TYPE_COUNT] = {
    [CAMEO_ELEMENT_TYPE_VOID] = {"void", "System.Void"},
    [CAMEO_ELEMENT_TYPE_BOOLEAN] = {"bool", "System.Boolean"},
    [CAMEO_ELEMENT_TYPE_CHAR] = {"char", "System.Char"},
    [CAMEO_ELEMENT_TYPE_I1] = {"sbyte", "System.SByte"},
    [CAMEO_ELEMENT_TYPE_U1] = {"byte", "System.Byte"},
    [CAMEO_ELEMENT_TYPE_I2] = {"short", "System.Int16"},
    [CAMEO_ELEMENT_TYPE_U2] = {"ushort", "System.UInt16"},
    [CAMEO_ELEMENT_TYPE_I4] = {"int", "System.Int32"},
    [CAMEO_ELEMENT_TYPE_U4] = {"uint", "System.UInt32"},
    [CAMEO_ELEMENT_TYPE_I8] = {"long", "System.Int64"},
    [CAMEO_ELEMENT_TYPE_U8] = {"ulong", "System.UInt64"},
    [CAMEO_ELEMENT_TYPE_R4] = {"float", "System.Single"},
    [CAMEO_ELEMENT_TYPE_R8] = {"double", "System.Double"},
    [CAMEO_ELEMENT_TYPE_STRING] = {"string", "System.String"},
    // The one keyword whose type has no element of its own.
    [CAMEO_ELEMENT_TYPE_VALUETYPE] = {"decimal", "System.Decimal"},
    [CAMEO_ELEMENT_TYPE_TYPEDBYREF] = {"System.TypedReference", "System.TypedReference"},
    [CAMEO_ELEMENT_TYPE_I] = {"nint", "System.IntPtr"},
    [CAMEO_ELEMENT_TYPE_U] = {"nuint", "System.UIntPtr"},
    [CAMEO_ELEMENT_TYPE_OBJECT] = {"object", "System.Object"},
};

uint8_t cameo__builtin_element(const char *name, size_t size)
{
    if (size > strlen("System.Boolean"))
        return 0;
    for (unsigned element = 0; element < BUILTIN_TYPE_COUNT; element++) {
        const char *known = cameo__builtin_types[element].name;
        if (known && strlen(known) == size && memcmp(known, name, size) == 0)
            return (uint8_t)element;
    }
    return 0;
}
