// Keeps copies of a recording's definitions.
#include "report/model/catalog.h"

#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

static void *copy_list(const void *items, size_t count, size_t size)
{
    return count ? memcpy(memory_new(count, size), items, count * size) : NULL;
}

static void copy_bytes(byte_range *bytes)
{
    bytes->data = copy_list(bytes->data, bytes->size, 1);
}

uint32_t catalog_id(const recording_record *record)
{
    switch (record->type) {
    case RECORDING_LIBRARY:
        return record->library.code;
    case RECORDING_MODULE:
        return record->module.id;
    case RECORDING_METHOD:
        return record->method.id;
    case RECORDING_CODE:
        return record->code.id;
    case RECORDING_STRING:
        return record->string.id;
    case RECORDING_DOCUMENT:
        return record->document.id;
    default:
        return record->il_map.code;
    }
}

/// Makes the record independent of the reader's buffers.
static void take(text_pool *text, recording_record *r)
{
    switch (r->type) {
    case RECORDING_LIBRARY:
        r->library.path = text_intern(text, r->library.path);
        copy_bytes(&r->library.build_id);
        break;
    case RECORDING_MODULE:
        r->module.path = text_intern(text, r->module.path);
        r->module.pdb_path = text_intern(text, r->module.pdb_path);
        copy_bytes(&r->module.mvid);
        copy_bytes(&r->module.pdb_id);
        break;
    case RECORDING_METHOD:
        r->method.name = text_intern(text, r->method.name);
        break;
    case RECORDING_CODE:
        r->code.name = text_intern(text, r->code.name);
        break;
    case RECORDING_STRING:
        r->string.text = text_intern(text, r->string.text);
        break;
    case RECORDING_DOCUMENT:
        r->document.path = text_intern(text, r->document.path);
        copy_bytes(&r->document.checksum);
        break;
    default: {
        recording_il_map *map = &r->il_map;
        map->inlinees = copy_list(map->inlinees, map->inlinee_count, sizeof *map->inlinees);
        map->positions = copy_list(map->positions, map->position_count, sizeof *map->positions);
        break;
    }
    }
}

static void add_lines(catalog *c, const recording_lines *lines)
{
    index_map *map = lines->method ? &c->line_by_method : &c->line_by_library;
    uint32_t owner = lines->method ? lines->method : lines->library;
    for (size_t i = 0; i < lines->line_count; i++) {
        map_set(map, map_pair(owner, lines->lines[i].offset), (uint32_t)c->line_count);
        APPEND(c->lines, c->line_count, lines->lines[i]);
    }
}

const recording_line *catalog_find_line(const catalog *c, uint32_t method, uint32_t library,
                                        uint32_t offset)
{
    uint32_t index = map_get(method ? &c->line_by_method : &c->line_by_library,
                             map_pair(method ? method : library, offset));
    return index == MAP_ABSENT ? NULL : &c->lines[index];
}

void catalog_add(catalog *c, const recording_record *record)
{
    if (record->type == RECORDING_LINES) {
        add_lines(c, &record->lines);
        return;
    }
    recording_record copy = *record;
    if (copy.type == RECORDING_SYMBOL) {
        copy.symbol.name = text_intern(c->text, copy.symbol.name);
        APPEND(c->symbols, c->symbol_count, copy.symbol);
        c->symbols_sorted = false;
        return;
    }
    if (copy.type == RECORDING_IL_MAP && !copy.il_map.inlinee_count &&
        catalog_find(c, RECORDING_IL_MAP, copy.il_map.code))
        return;
    take(c->text, &copy);
    map_set(&c->by_id, map_pair(copy.type, catalog_id(&copy)), (uint32_t)c->record_count);
    APPEND(c->records, c->record_count, copy);
}

const recording_record *catalog_find(const catalog *c, recording_type type, uint32_t id)
{
    uint32_t index = id ? map_get(&c->by_id, map_pair(type, id)) : MAP_ABSENT;
    return index == MAP_ABSENT ? NULL : &c->records[index];
}

static int by_place(const void *left, const void *right)
{
    const recording_symbol *a = left;
    const recording_symbol *b = right;
    return a->code != b->code ? COMPARE(a->code, b->code) : COMPARE(a->start, b->start);
}

const recording_symbol *catalog_find_symbol(catalog *c, uint32_t code, uint64_t address)
{
    if (!c->symbols_sorted)
        memory_sort(c->symbols, c->symbol_count, sizeof *c->symbols, by_place);
    c->symbols_sorted = true;
    recording_symbol key = {.code = code, .start = address};
    const recording_symbol *s =
        memory_floor(&key, c->symbols, c->symbol_count, sizeof key, by_place);
    return s && s->code == code && address - s->start < s->size ? s : NULL;
}

void catalog_free(catalog *c)
{
    for (size_t i = 0; i < c->record_count; i++) {
        const recording_record *r = &c->records[i];
        if (r->type == RECORDING_IL_MAP) {
            free((void *)r->il_map.inlinees);
            free((void *)r->il_map.positions);
        } else if (r->type == RECORDING_MODULE) {
            free((void *)r->module.mvid.data);
            free((void *)r->module.pdb_id.data);
        } else if (r->type == RECORDING_LIBRARY) {
            free((void *)r->library.build_id.data);
        } else if (r->type == RECORDING_DOCUMENT) {
            free((void *)r->document.checksum.data);
        }
    }
    free(c->records);
    free(c->symbols);
    free(c->lines);
    map_free(&c->by_id);
    map_free(&c->line_by_method);
    map_free(&c->line_by_library);
}
