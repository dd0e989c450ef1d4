// The `gcdump` format, which dotnet-gcdump, PerfView and Visual Studio open: a heap's graph in
// FastSerialization's tagged objects. Its nodes are the graph's; a root is a node of no size.
#include "report/export/formats.h"

#include "util/command/sink.h"
#include "util/command/str.h"
#include "util/utf8.h"

#include <stdlib.h>

#define TICKS_AT_1970 UINT64_C(621355968000000000) // of 100 ns, since the year 1

enum {
    TAG_NULL = 1,
    TAG_BEGIN = 4,
    TAG_END = 6,
    TAG_BYTE = 8,
    MAX_NUMBER_SIZE = 5,
};

typedef struct {
    const profile_heap *heap;
    sink *out; // NULL to count the bytes only
    uint64_t size;
    uint64_t total; // of the sizes that the nodes were given
} writer;

static void put_bytes(writer *w, const void *data, size_t size)
{
    w->size += size;
    if (w->out)
        sink_write(w->out, data, size);
}

static void put(writer *w, uint64_t value, size_t size)
{
    put_bytes(w, &value, size);
}

// The length counts UTF-16 units, and each unit is coded as in UTF-8. So as to need no surrogates,
// a character beyond them is replaced.
static void put_string(writer *w, const char *text)
{
    size_t size = strlen(text), count = 0;
    for (size_t i = 0; i < size; i++)
        count += (text[i] & 0xc0) != 0x80;
    put(w, count, 4);
    for (size_t at = 0; at < size;) {
        uint32_t c;
        size_t length = utf8_decode(text + at, size - at, &c);
        put_bytes(w, length < 4 ? text + at : "\xef\xbf\xbd", length < 4 ? length : 3);
        at += length;
    }
}

/// Signed, seven bits a byte from the highest, with the top bit set in all but the last.
static void put_number(writer *w, int64_t value)
{
    uint8_t bytes[MAX_NUMBER_SIZE];
    size_t size = 1;
    while (size < MAX_NUMBER_SIZE &&
           (value < -(INT64_C(1) << (7 * size - 1)) || value >= INT64_C(1) << (7 * size - 1)))
        size++;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(((uint64_t)value >> 7 * (size - 1 - i) & 0x7f) | (i + 1 < size) << 7);
    put_bytes(w, bytes, size);
}

static void begin_object(writer *w, const char *class, uint32_t version, uint32_t oldest_reader)
{
    put_bytes(w, (uint8_t[]){TAG_BEGIN, TAG_BEGIN, TAG_NULL}, 3);
    put(w, version, 4);
    put(w, oldest_reader, 4);
    put_string(w, class);
    put(w, TAG_END, 1);
}

static uint64_t clamp(uint64_t size)
{
    return size < INT32_MAX ? size : INT32_MAX;
}

// The file's types are the heap's, and then one for node 0 and each root.
static void put_node(writer *w, uint32_t node)
{
    const heap_graph *g = &w->heap->graph;
    uint32_t path = g->paths[node];
    bool is_object = node && node <= g->object_count;
    uint64_t type = is_object ? w->heap->paths[path].type : w->heap->type_count + path;
    put_number(w, (int64_t)(type << 1 | is_object)); // the low bit says that a size follows
    if (is_object)
        put_number(w, (int64_t)clamp(heap_graph_size(g, node)));
    w->total += clamp(heap_graph_size(g, node));
    int64_t count = 0;
    for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++)
        count += g->targets[at] != 0;
    put_number(w, count);
    for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++)
        if (g->targets[at])
            put_number(w, (int64_t)g->targets[at] - node);
}

static writer measure_nodes(const profile_heap *heap)
{
    writer counter = {.heap = heap};
    for (uint32_t node = 0; node < heap->graph.node_count; node++)
        put_node(&counter, node);
    return counter;
}

static void put_types(writer *w)
{
    const profile_heap *heap = w->heap;
    size_t root_count = heap->graph.node_count - heap->graph.object_count;
    put(w, heap->type_count + root_count, 4);
    for (const heap_type *type = heap->types; type < heap->types + heap->type_count; type++) {
        put_string(w, type->name);
        put(w, clamp(type->all.size / type->all.count), 4); // the reader lists no type of size 0
        put_string(w, type->module);
    }
    for (size_t i = 0; i < root_count; i++) {
        char *name = str_format("[%s]", i ? heap->paths[i].name : ".NET Roots");
        put_string(w, name);
        put(w, 0, 4);
        put_string(w, "");
        free(name);
    }
}

static void put_graph(writer *w)
{
    const heap_graph *g = &w->heap->graph;
    begin_object(w, "Graphs.MemoryGraph", 1, 0);
    put(w, measure_nodes(w->heap).total, 8);
    put(w, 0, 4); // the root
    put_types(w);
    put(w, g->node_count, 4);
    writer counter = {.heap = w->heap};
    for (uint32_t node = 0; node < g->node_count; node++) {
        put(w, counter.size, 4);
        put_node(&counter, node);
    }
    put(w, counter.size, 4);
    for (uint32_t node = 0; node < g->node_count; node++)
        put_node(w, node);
    put(w, g->node_count, 4);
    put_bytes(w, g->addresses, g->node_count * sizeof *g->addresses);
    put_bytes(w, (uint8_t[]){TAG_BYTE, true, TAG_END}, 3); // is of a 64-bit process
}

bool report_fits_gcdump(const profile *p, report_error *error)
{
    const uint64_t names = 100000000, each_node = 4 + 8;
    uint64_t size = measure_nodes(&p->heap).size + each_node * p->heap.graph.node_count + names;
    return size <= INT32_MAX ||
           report_fail(error, "use another format, such as html or pprof",
                       "the heap in %s is too large for a gcdump file, which ends at 2 GB",
                       p->path);
}

void report_write_gcdump(FILE *out, const profile *p, const report_options *options)
{
    (void)options;
    if (!p->heap.graph.addresses)
        return;
    writer w = {&p->heap, .out = sink_open(out)};
    put_string(&w, "!FastSerialization.1");
    begin_object(&w, "GCHeapDump", 10, 8);
    put_graph(&w);
    put(&w, true, 1);                                  // is of a 64-bit process
    put_bytes(&w, (float[]){1, 1}, 2 * sizeof(float)); // counts and sizes are not sampled
    put_bytes(&w, (uint8_t[]){TAG_NULL, TAG_NULL}, 2); // no JavaScript heap, and no segments
    put_string(&w, "Written by cameo");                // the log
    put(&w, TICKS_AT_1970 + p->process.start_time / 100, 8);
    put_string(&w, p->process.host);
    put_string(&w, p->process.command);
    put(&w, p->process.pid, 4);
    put(&w, 0, 8); // committed memory
    put(&w, 0, 8); // working set
    put(&w, 0, 4); // multipliers by type
    put_bytes(&w, (uint8_t[]){TAG_END, TAG_END}, 2);
    uint64_t table = w.size; // of forward references, which is empty
    put(&w, 0, 4);
    put(&w, table, 4);
    sink_close(w.out);
}
