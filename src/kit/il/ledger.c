// A chained hash table of installed bodies. Calls malloc.
#include "kit/il/ledger.h"

#include <stdlib.h>
#include <string.h>

static struct {
    il_entry **buckets;
    size_t bucket_count; // a power of two
    size_t count;
} ledger;

static il_entry **bucket_of(const void *body)
{
    uint64_t mixed = (uint64_t)(uintptr_t)body * 0x9E3779B97F4A7C15u;
    return &ledger.buckets[(size_t)(mixed >> 32) & (ledger.bucket_count - 1)];
}

static void link_entry(il_entry *entry)
{
    entry->next = *bucket_of(entry->body);
    *bucket_of(entry->body) = entry;
}

static bool make_room(void)
{
    if (ledger.count < ledger.bucket_count)
        return true;
    il_entry **old = ledger.buckets;
    size_t old_count = ledger.bucket_count;
    size_t count = old_count ? 2 * old_count : 64;
    il_entry **buckets = (il_entry **)calloc(count, sizeof(il_entry *));
    if (!buckets)
        return false;
    ledger.buckets = buckets;
    ledger.bucket_count = count;
    for (size_t n = 0; n < old_count; n++) {
        for (il_entry *entry = old[n], *next; entry; entry = next) {
            next = entry->next;
            link_entry(entry);
        }
    }
    free((void *)old);
    return true;
}

il_entry *cameo__il_ledger_find(cameo_module_id module, cameo_method_def method, const void *body)
{
    for (il_entry *entry = ledger.count ? *bucket_of(body) : NULL; entry; entry = entry->next) {
        if (entry->body == body && entry->module.value == module.value &&
            entry->method.value == method.value)
            return entry;
    }
    return NULL;
}

il_entry *cameo__il_ledger_add(cameo_module_id module, cameo_method_def method, const void *body,
                               cameo_il_map_list map)
{
    il_entry *entry = make_room() ? malloc(sizeof *entry + map.count * sizeof *map.items) : NULL;
    if (!entry)
        return NULL;
    *entry = (il_entry){
        .body = body, .module = module, .method = method, .map_count = (uint32_t)map.count};
    memcpy(entry->map, map.items, map.count * sizeof *map.items);
    link_entry(entry);
    ledger.count++;
    return entry;
}
