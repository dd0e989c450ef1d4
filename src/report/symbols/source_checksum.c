// Hashes a file as it is, and then as it would be with other line endings.
#include "report/symbols/source_checksum.h"

#include "util/bytes.h"
#include "util/command/memory.h"

#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <stdlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const struct nettle_hash *hash_of_size(size_t size)
{
    const struct nettle_hash *const hashes[] = {&nettle_sha256, &nettle_sha1,   &nettle_md5,
                                                &nettle_sha384, &nettle_sha512, NULL};
    for (size_t i = 0; hashes[i]; i++)
        if (hashes[i]->digest_size == size)
            return hashes[i];
    return NULL;
}

bool checksum_is_known(size_t size)
{
    return hash_of_size(size) != NULL;
}

/// `ending` takes the place of each LF and CRLF, unless it is NULL.
static bool matches_as(byte_range checksum, const char *start, byte_range text, const char *ending)
{
    const struct nettle_hash *hash = hash_of_size(checksum.size);
    void *state = memory_new(hash->context_size, 1);
    hash->init(state);
    hash->update(state, strlen(start), (const uint8_t *)start);
    for (const uint8_t *end; ending && text.size && (end = memchr(text.data, '\n', text.size));) {
        size_t length = (size_t)(end - text.data);
        hash->update(state, length - (length && end[-1] == '\r'), text.data);
        hash->update(state, strlen(ending), (const uint8_t *)ending);
        text = bytes_from(text, length + 1);
    }
    if (text.size)
        hash->update(state, text.size, text.data);
    uint8_t digest[SHA512_DIGEST_SIZE];
    hash->digest(state, checksum.size, digest);
    free(state);
    return memcmp(digest, checksum.data, checksum.size) == 0;
}

bool checksum_matches(byte_range checksum, byte_range file)
{
    static const char *const endings[] = {NULL, "\n", "\r\n"};
    byte_range text = bytes_from(file, bytes_match(file, 0, BYTE_ORDER_MARK, 3) ? 3 : 0);
    for (size_t i = 0; checksum_is_known(checksum.size) && i < sizeof endings / sizeof *endings;
         i++)
        if (matches_as(checksum, "", text, endings[i]) ||
            matches_as(checksum, BYTE_ORDER_MARK, text, endings[i]))
            return true;
    return false;
}
