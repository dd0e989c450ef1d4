// Parses the JIT's code header. The word before jitted code points to its header: a few pointers,
// the last of them the method's id; then a 32-bit count, and that many rows of pdata.h, relative to
// the heap that the code is in.
#include "agent/code/code_header.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_POINTERS = 4, // from .NET 6 to 10
    MAX_POINTERS = 6,
    MAX_FUNCLETS = 65536,
    INFO_HEADER_SIZE = 8, // enough of the unwind information to tell its size
};

// The address of the count, or 0.
static uintptr_t find_count(uintptr_t start, uintptr_t function, uint32_t *count)
{
    uintptr_t header = 0;
    uintptr_t words[MAX_POINTERS];
    // The count and the first row make a header at least this long.
    if (!memory_read(start - sizeof header, &header, sizeof header) ||
        !memory_read(header, words, sizeof words - sizeof(uint32_t)))
        return 0;
    for (size_t i = 0; i + 1 < MAX_POINTERS; i++) {
        if (words[i] == function) {
            memcpy(count, &words[i + 1], sizeof *count);
            return header + (i + 1) * sizeof *words;
        }
    }
    return 0;
}

bool code_header_is_alive(const code_entry *entry)
{
    uint32_t count = 0;
    return entry->functions.row_count == 0 || find_count(entry->start, entry->function, &count);
}

typedef struct {
    uint32_t *rows;
    uint32_t count;
    uintptr_t heap;
    uint32_t first_info, infos_size; // the functions' unwind information lies together, in order
} runtime_tables;

static bool read_tables(uintptr_t start, uintptr_t function, runtime_tables *t)
{
    uintptr_t at = find_count(start, function, &t->count);
    if (at == 0 || t->count == 0 || t->count > MAX_FUNCLETS)
        return false;
    size_t words = t->count * pdata_row_words;
    t->rows = malloc(words * sizeof *t->rows);
    if (!t->rows || !memory_read(at + sizeof t->count, t->rows, words * sizeof *t->rows))
        return false;

    t->heap = start - t->rows[0];
    t->first_info = t->rows[pdata_row_words - 1];
    uint32_t last_info = t->rows[words - 1];
    uint8_t head[INFO_HEADER_SIZE];
    if (last_info - t->first_info > (t->count - 1) * UINT32_C(4096) ||
        !memory_read(t->heap + last_info, head, sizeof head))
        return false;
    t->infos_size = last_info - t->first_info +
                    (uint32_t)pdata_info_size((cursor){head, 0, sizeof head, false});
    return true;
}

// Valid tables cover the code exactly, but for the padding after it.
static bool covers(const pdata_table *table, const code_entry *entry)
{
    uintptr_t end = entry->start;
    for (uint32_t i = 0; i < table->row_count; i++) {
        pdata_function function = pdata_function_at(table, i);
        if (function.start != end || function.end <= function.start)
            return false;
        end = function.end;
    }
    return end <= entry->start + entry->size;
}

static void copy_tables(const runtime_tables *t, size_t rows_size, code_entry *entry)
{
    uint32_t *rows = memcpy(entry->data, t->rows, rows_size);
    for (size_t i = 1; i <= t->count; i++)
        rows[i * pdata_row_words - 1] -= t->first_info;
    uint8_t *infos = entry->data + rows_size;
    pdata_table table = {rows, infos, t->heap, t->count, t->infos_size};
    if (memory_read(t->heap + t->first_info, infos, t->infos_size) && covers(&table, entry))
        entry->functions = table;
}

code_entry *code_header_new_entry(code_kind kind, uintptr_t start, uint32_t size,
                                  uintptr_t function, const char *name)
{
    runtime_tables t = {0};
    bool has_tables = kind != CODE_STUB && read_tables(start, function, &t);
    size_t rows_size = has_tables ? t.count * pdata_row_words * sizeof *t.rows : 0;
    size_t tables_size = rows_size + t.infos_size;
    size_t name_size = name ? strlen(name) + 1 : 0;

    code_entry *entry = code_entry_new(kind, start, size, tables_size + name_size);
    if (entry) {
        entry->function = function;
        if (name)
            entry->name = memcpy(entry->data + tables_size, name, name_size);
        if (has_tables)
            copy_tables(&t, rows_size, entry);
    }
    free(t.rows);
    return entry;
}

bool code_header_recognise(uintptr_t start, uintptr_t *function, uint32_t *size)
{
    uintptr_t header = 0;
    if (!memory_read(start - sizeof header, &header, sizeof header) ||
        !memory_read(header + (USUAL_POINTERS - 1) * sizeof header, function, sizeof *function) ||
        *function == 0)
        return false;
    code_entry *entry = code_header_new_entry(CODE_JITTED, start, UINT32_MAX, *function, NULL);
    uint32_t rows = entry ? entry->functions.row_count : 0;
    if (rows > 0)
        *size = (uint32_t)(pdata_function_at(&entry->functions, rows - 1).end - start);
    code_entry_free(entry);
    return rows > 0;
}
