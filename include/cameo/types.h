/// The runtime's ids, tokens, handles and structures.
///
/// Each id and token is a struct with one field, `value`, so that one kind cannot be passed as
/// another. An id dies with the thing that it names; an object id, at the next collection.
#ifndef CAMEO_TYPES_H
#define CAMEO_TYPES_H

#include <cameo/generated/constants.h>
#include <cameo/generated/ids.h>
#include <cameo/generated/structs.h>

/// Widens a token of one table, such as a cameo_type_def, to a cameo_token. Functions such as
/// cameo_as_type_def go the other way.
#define CAMEO_TOKEN(token) ((cameo_token){CAMEO__TOKEN_VALUE((token).value)})
#define CAMEO__TOKEN_VALUE(value) _Generic((value), uint32_t : (value))

/// The table that a token points into, such as CAMEO_TOKEN_TYPE_DEF.
static inline uint32_t cameo_token_table(cameo_token token)
{
    return token.value & 0xFF000000u;
}

/// The row that a token points to, from 1.
static inline uint32_t cameo_token_row(cameo_token token)
{
    return token.value & 0x00FFFFFFu;
}

/// Whether a token points to no row. Each table has a nil token of its own.
static inline bool cameo_token_is_nil(cameo_token token)
{
    return cameo_token_row(token) == 0;
}

#endif
