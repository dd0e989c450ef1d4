// Heap snapshots, from their records to each report. One is refused whole, or its stacks, paths and
// types all add up to it. The settings are a type to look for.
#include "records.h"

#include "recording/encode.h"
#include "recording/heap_objects.h"
#include "recording/layout.h"
#include "recording/reader.h"
#include "report/export/formats.h"
#include "report/load/load.h"
#include "report/text/formats.h"
#include "report/text/heap.h"

static void add_sizes(void *total, const recording_record *record)
{
    byte_range packed = record->heap_objects.packed;
    uint64_t last = 0;
    for (heap_unpacker from = {.bytes = cursor_over(packed.data, packed.size)};
         heap_unpack_object(&from); last = from.object.address) {
        *(uint64_t *)total += from.object.address == last ? 0 : from.object.size;
        while (heap_unpack_reference(&from))
            continue;
    }
}

// The closing record is made here, since a mutated size would hardly ever agree with its sum.
static profile *load(fuzz_input records, const profile_options *options)
{
    byte_range file = records_take_recording(&(fuzz_input){records.data, records.size});
    uint64_t total = 0;
    recording_read(file.data, file.size, RECORDING_TYPE_BIT(RECORDING_HEAP_OBJECTS), add_sizes,
                   &total);
    free((void *)file.data);
    uint8_t *all = malloc(4 + LAYOUT_MAX_VARINT + records.size);
    CHECK(all);
    size_t size = 3 + recording_encode_number(all + 3, total);
    all[size++] = RECORDING_EVENT_HEAP;
    memcpy(all, (uint8_t[]){RECORDING_SNAPSHOT, (uint8_t)(size - 2), 0}, 3);
    memcpy(all + size, records.data, records.size);
    file = records_take_recording(&(fuzz_input){all, size + records.size});
    free(all);
    return profile_take_bytes(file, "input", options);
}

static void check_adds_up(const profile *p)
{
    const profile_heap *heap = &p->heap;
    uint64_t in_types = 0, in_paths = 0;
    for (const heap_type *it = heap->types; it < heap->types + heap->type_count; it++) {
        CHECK(it->all.size <= it->retained && it->retained <= heap->all.size);
        in_types += it->all.size;
    }
    for (size_t i = 1; i < heap->path_count; i++) {
        CHECK(heap->paths[i].parent < i && heap->paths[i].shared.size <= heap->paths[i].own.size);
        in_paths += heap->paths[i].own.size;
    }
    CHECK(in_types == heap->all.size && in_paths == heap->all.size &&
          p->events[RECORDING_EVENT_HEAP].total == heap->all.size);
}

static void write_reports(const profile *p, const profile *other, const char *type)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    report_options options = {.event = RECORDING_EVENT_HEAP, .type = type};
    report_write_top(out, p, &options);
    report_error error;
    if (report_has_paths(p, &options, &error))
        report_write_paths(out, p, &options);
    diff d = diff_compare(other, p, RECORDING_EVENT_HEAP, false);
    diff_write_top(out, &d, 0);
    diff_free(&d);
    CHECK(fflush(out) == 0 && strlen(text) == size && !strpbrk(text, "\x1b\r\b"));
    report_write_gcdump(out, p, &options);
    CHECK(fclose(out) == 0);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input in = {data, size};
    char *type = fuzz_text(fuzz_take(&in, RECORDS_SETTINGS_SIZE));
    profile *p = load(in, &(profile_options){.heap_graph = true, .offline = true});
    profile *raw = load(in, &(profile_options){.raw_names = true, .offline = true});
    if (!p->heap.fault) {
        check_adds_up(p);
        write_reports(p, raw, type);
    }
    profile_free(raw);
    profile_free(p);
    free(type);
    return 0;
}
