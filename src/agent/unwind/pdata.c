// Searches a table of managed functions. Calls the CPU's file only.
#include "agent/unwind/pdata.h"

pdata_function pdata_function_at(const pdata_table *table, uint32_t row)
{
    const uint32_t *words = table->rows + row * pdata_row_words;
    cursor info = {table->infos, words[pdata_row_words - 1], table->infos_size, false};
    uintptr_t start = table->code + words[0];
    return (pdata_function){start, start + pdata_function_size(words, info), info, row};
}

bool pdata_find(const pdata_table *table, uintptr_t pc, pdata_function *function)
{
    uint32_t low = 0;
    uint32_t high = table->row_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (table->code + table->rows[middle * pdata_row_words] <= pc)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return false;
    *function = pdata_function_at(table, low - 1);
    return pc < function->end;
}
