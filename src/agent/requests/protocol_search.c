// ProcessRequests has exception handlers, so its `this` is kept in a word of its frame. Other words
// may be left over from other requests. At each return address, a word that once held no
// HttpProtocol is never tried again, and an answer is given only if all the rest agree.
#include "agent/requests/protocol_search.h"

#include "agent/code/watched_methods.h"
#include "agent/heap/epoch.h"
#include "agent/requests/connections.h"
#include "agent/requests/kestrel.h"
#include "util/hash_table.h"

#include <stdatomic.h>
#include <string.h>

enum {
    WORD = sizeof(uintptr_t),
    CHUNK_WORDS = 64,
    CHUNKS = 15, // in a frame, which holds all that is inlined
    SITE_BITS = 10,
    PROBES = 16,
    CONTINUATION_HEADER_WORDS = 4,
};

typedef struct {
    _Atomic uint64_t frame;
    _Atomic uint64_t ruled_out[CHUNKS]; // a bit for each word
} call_site;

static call_site sites[(1 << SITE_BITS) + PROBES];

void protocol_search_reset(void)
{
    for (call_site *site = sites; site < sites + sizeof sites / sizeof *sites; site++) {
        if (site->frame)
            memset(site, 0, sizeof *site);
    }
}

static call_site *site_of(code_frame frame)
{
    call_site *first = &sites[hash_to_bits(hash_mix(frame.bits), SITE_BITS)];
    for (call_site *site = first; site < first + PROBES; site++) {
        uint64_t there = site->frame;
        if ((!there && atomic_compare_exchange_strong(&site->frame, &there, frame.bits)) ||
            there == frame.bits)
            return site;
    }
    return NULL;
}

static bool is_protocol(object_reader *r, uintptr_t word)
{
    if (r->is_direct && connections_find(r, word))
        return true;
    object_reader guarded = {0};
    object_fields fields = reader_expect(&guarded, word, HEAP_HTTP_PROTOCOL);
    r->has_met_new_class |= guarded.has_met_new_class;
    return kestrel_is_protocol(&fields, word);
}

typedef struct {
    uintptr_t found;
    bool is_uncertain;
} frame_search;

// Tries the words of a chunk whose bits are set. Returns the bits of those that are no
// HttpProtocol.
static uint64_t search_chunk(object_reader *r, const stack_view *view, uintptr_t start,
                             uint64_t tried, frame_search *search)
{
    uintptr_t words[CHUNK_WORDS];
    size_t first = (size_t)__builtin_ctzll(tried),
           end = CHUNK_WORDS - (size_t)__builtin_clzll(tried);
    if (stack_view_read(view, start + first * WORD, start + end * WORD, words + first,
                        end - first) != end - first) {
        search->is_uncertain = true;
        return 0;
    }
    uint64_t ruled_out = 0;
    for (; tried; tried &= tried - 1) {
        uintptr_t word = words[__builtin_ctzll(tried)];
        if (search->found && word == search->found)
            continue;
        if (!stack_view_may_be_object(view, word) || !is_protocol(r, word))
            ruled_out |= tried & -tried;
        else if (search->found)
            search->is_uncertain = true;
        else
            search->found = word;
    }
    return ruled_out;
}

static uintptr_t search_frame(object_reader *r, const stack_view *view, size_t index,
                              uint32_t epoch)
{
    call_site *site = site_of(view->frames[index]);
    uintptr_t start = stack_view_frame_start(view, index);
    size_t count = (stack_view_frame_start(view, index + 1) - start) / WORD;
    if (!site || count > CHUNKS * CHUNK_WORDS)
        return 0;
    frame_search search = {0};
    uint64_t ruled_out[CHUNKS] = {0};
    for (size_t i = 0; i * CHUNK_WORDS < count; i++) {
        size_t left = count - i * CHUNK_WORDS;
        uint64_t tried =
            ~site->ruled_out[i] & (left < CHUNK_WORDS ? (UINT64_C(1) << left) - 1 : UINT64_MAX);
        if (tried)
            ruled_out[i] = search_chunk(r, view, start + i * CHUNK_WORDS * WORD, tried, &search);
    }
    for (size_t i = 0; i < CHUNKS; i++) {
        if (ruled_out[i] && search.found && heap_epoch_holds(epoch))
            site->ruled_out[i] |= ruled_out[i];
    }
    return search.is_uncertain ? 0 : search.found;
}

uintptr_t protocol_search_own_frame(object_reader *r, const own_frame *own, uint32_t epoch)
{
    const code_frame frames[] = {own->frame, own->frame};
    const uintptr_t starts[] = {own->start, own->end};
    unwind_bounds bounds = {.low = own->start, .high = own->end};
    return search_frame(r, &(stack_view){0, 2, frames, starts, &bounds}, 0, epoch);
}

uintptr_t protocol_search_stack(object_reader *r, const stack_view *view, uint32_t epoch)
{
    for (size_t i = 0; i < view->count; i++) {
        watched_method is = watched_methods_find(view->frames[i]);
        if (is != WATCHED_NONE) // the leaf may not have stored its `this` yet
            return i && is == WATCHED_PROCESS_REQUESTS ? search_frame(r, view, i, epoch) : 0;
    }
    return 0;
}

// Its class has no metadata, so its words are tried in turn.
uintptr_t protocol_search_continuation(object_reader *r, uintptr_t continuation, heap_kind kind)
{
    heap_object object;
    if (!heap_object_read(continuation, &object))
        return 0;
    size_t count = heap_object_word_count(&object);
    for (size_t i = CONTINUATION_HEADER_WORDS; i < count; i++) {
        if (reader_object(r, object.words[i]).kind == kind)
            return object.words[i];
    }
    return 0;
}

uintptr_t protocol_search_chain(object_reader *r, const async_chain *chain)
{
    for (uint32_t i = chain->link_count; !chain->protocol && i-- > 0;) {
        const async_link *link = &chain->links[i];
        if (!link->method_table &&
            watched_methods_find(link->suspended_at) == WATCHED_PROCESS_REQUESTS)
            return protocol_search_continuation(r, link->object, HEAP_HTTP_PROTOCOL);
    }
    return chain->protocol;
}
