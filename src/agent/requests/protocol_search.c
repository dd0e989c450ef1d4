// ProcessRequests has exception handlers, so its `this` is kept in a word of its frame. Other words
// may be left over from other requests. At each return address, a word that once held no
// HttpProtocol is never tried again, and an answer is given only if all the rest agree.
#include "agent/requests/protocol_search.h"

#include "agent/code/watched_methods.h"
#include "agent/heap/epoch.h"
#include "agent/heap/method_table.h"
#include "agent/requests/connections.h"
#include "agent/unwind/memory.h"
#include "util/hash_table.h"

#include <stdatomic.h>

enum {
    WORD = sizeof(uintptr_t),
    FRAME_WORDS = 64, // those nearest its caller, where its variables are
    SITE_BITS = 10,
    PROBES = 16,
    CONTINUATION_HEADER_WORDS = 4,
};

typedef struct {
    _Atomic uint64_t frame;
    _Atomic uint64_t ruled_out; // a bit for each word
} call_site;

static call_site sites[(1 << SITE_BITS) + PROBES];

void protocol_search_reset(void)
{
    for (size_t i = 0; i < sizeof sites / sizeof *sites; i++)
        sites[i].frame = sites[i].ruled_out = 0;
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

// It refers to itself, and so the copy that a collection leaves behind refers to its new place.
static bool is_protocol(object_reader *r, uintptr_t word)
{
    if (r->is_direct && connections_find(r, word))
        return true;
    object_reader guarded = {0};
    bool is = reader_expect(&guarded, word, HEAP_HTTP_PROTOCOL).at[PROTOCOL_SELF] == word;
    r->has_met_new_class |= guarded.has_met_new_class;
    return is;
}

static uintptr_t search_frame(object_reader *r, const stack_view *view, size_t index,
                              uint32_t epoch)
{
    call_site *site = site_of(view->frames[index]);
    uintptr_t from = stack_view_frame_start(view, index),
              to = stack_view_frame_start(view, index + 1);
    if (!site || to <= from)
        return 0;
    from = to - from > FRAME_WORDS * WORD ? to - FRAME_WORDS * WORD : from;
    uintptr_t words[FRAME_WORDS], found = 0;
    size_t count = stack_view_read(view, from, to, words, FRAME_WORDS);
    uint64_t before = site->ruled_out, ruled_out = before;
    bool is_certain = true;
    for (size_t i = 0; i < count; i++) {
        if (ruled_out >> i & 1 || (found && words[i] == found))
            continue;
        if (!stack_view_may_be_object(view, words[i]) || !is_protocol(r, words[i]))
            ruled_out |= UINT64_C(1) << i;
        else if (found)
            is_certain = false;
        else
            found = words[i];
    }
    if (found && ruled_out != before && heap_epoch_holds(epoch))
        site->ruled_out |= ruled_out;
    return is_certain ? found : 0;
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
    size_t size = method_table_instance_size(heap_object_method_table(&object));
    size = size < object.size ? size : object.size;
    for (size_t i = CONTINUATION_HEADER_WORDS; i < size / WORD; i++) {
        if (reader_object(r, object.words[i]).kind == kind)
            return object.words[i];
    }
    return 0;
}

uintptr_t protocol_search_chain(object_reader *r, const async_chain *chain)
{
    for (const async_link *link = chain->links; link < chain->links + chain->link_count; link++) {
        heap_class c;
        uintptr_t protocol;
        if (!link->method_table &&
            watched_methods_find(link->suspended_at) == WATCHED_PROCESS_REQUESTS)
            return protocol_search_continuation(r, link->object, HEAP_HTTP_PROTOCOL);
        if (heap_classes_get(link->method_table, &c) && c.machine.protocol)
            return memory_read(link->holder + c.machine.protocol, &protocol, WORD) ? protocol : 0;
    }
    return 0;
}
