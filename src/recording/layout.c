// The order of each record's fields in the file, and the names of tiers.
#include "recording/layout.h"

// clang-format off
#define MEMBER(type, name) (((type *)0)->name)

// A field's encoding follows from its C type, so the two cannot disagree.
#define FIELD(type, name) \
    {_Generic(MEMBER(recording_##type, name), \
              uint32_t: FIELD_U32, uint64_t: FIELD_U64, \
              const char *: FIELD_TEXT, byte_range: FIELD_BYTES), \
     offsetof(recording_##type, name), 0}
#define LIST(type, name) \
    {FIELD_LIST, offsetof(recording_##type, name), \
     sizeof *MEMBER(recording_##type, name) / sizeof(uint32_t)}
#define FIELDS(...) (const layout_field[]){__VA_ARGS__, {FIELD_END, 0, 0}}
// clang-format on

const layout_field *const layout_fields[RECORDING_TYPE_COUNT] = {
    [RECORDING_PROCESS] =
        FIELDS(FIELD(process, pid), FIELD(process, attached), FIELD(process, start_time),
               FIELD(process, command), FIELD(process, runtime), FIELD(process, arch),
               FIELD(process, host), FIELD(process, agent), FIELD(process, cpu_count),
               FIELD(process, marks_signals)),
    [RECORDING_SOURCE] = FIELDS(FIELD(source, event), FIELD(source, period),
                                FIELD(source, approximate), FIELD(source, how)),
    [RECORDING_THREAD] = FIELDS(FIELD(thread, tid), FIELD(thread, name)),
    [RECORDING_LIBRARY] =
        FIELDS(FIELD(library, code), FIELD(library, path), FIELD(library, build_id),
               FIELD(library, bias), FIELD(library, start), FIELD(library, end)),
    [RECORDING_SYMBOL] =
        FIELDS(FIELD(symbol, code), FIELD(symbol, start), FIELD(symbol, size), FIELD(symbol, name)),
    [RECORDING_MODULE] = FIELDS(FIELD(module, id), FIELD(module, path), FIELD(module, mvid),
                                FIELD(module, pdb_id), FIELD(module, pdb_path)),
    [RECORDING_METHOD] =
        FIELDS(FIELD(method, id), FIELD(method, module), FIELD(method, token), FIELD(method, name)),
    [RECORDING_CODE] =
        FIELDS(FIELD(code, id), FIELD(code, kind), FIELD(code, method), FIELD(code, tier),
               FIELD(code, start), FIELD(code, size), FIELD(code, name)),
    [RECORDING_STACK] = FIELDS(FIELD(stack, first), FIELD(stack, parent), LIST(stack, frames)),
    [RECORDING_IL_MAP] =
        FIELDS(FIELD(il_map, code), LIST(il_map, inlinees), LIST(il_map, positions)),
    [RECORDING_STRING] = FIELDS(FIELD(string, id), FIELD(string, text)),
    [RECORDING_SAMPLE] = FIELDS(FIELD(sample, event), FIELD(sample, time), FIELD(sample, tid),
                                FIELD(sample, stack), FIELD(sample, value), FIELD(sample, count),
                                FIELD(sample, leaf), FIELD(sample, state), FIELD(sample, holder),
                                FIELD(sample, labels), FIELD(sample, weight)),
    [RECORDING_SNAPSHOT] =
        FIELDS(FIELD(snapshot, time), FIELD(snapshot, heap_size), FIELD(snapshot, event)),
    [RECORDING_SPAN] =
        FIELDS(FIELD(span, kind), FIELD(span, start), FIELD(span, duration), FIELD(span, tid),
               FIELD(span, text), FIELD(span, generation), FIELD(span, background),
               FIELD(span, heap_before), FIELD(span, heap_after), FIELD(span, method),
               FIELD(span, tier), FIELD(span, code_size)),
    [RECORDING_LOSS] = FIELDS(FIELD(loss, event), FIELD(loss, count), FIELD(loss, reason)),
    [RECORDING_NOTE] = FIELDS(FIELD(note, event), FIELD(note, text)),
    [RECORDING_PROGRESS] = FIELDS(FIELD(progress, time), FIELD(progress, cpu_time)),
    [RECORDING_END] = FIELDS(FIELD(end, error)),
    [RECORDING_CARRY] = FIELDS(FIELD(carry, type), FIELD(carry, id), FIELD(carry, new_id)),
    [RECORDING_DOCUMENT] = FIELDS(FIELD(document, id), FIELD(document, path),
                                  FIELD(document, checksum), FIELD(document, built)),
    [RECORDING_LINES] = FIELDS(FIELD(lines, method), FIELD(lines, library), LIST(lines, lines)),
    [RECORDING_REQUEST] = FIELDS(
        FIELD(request, id), FIELD(request, start), FIELD(request, duration), FIELD(request, route),
        FIELD(request, status), FIELD(request, failed), FIELD(request, count), FIELD(request, tid),
        FIELD(request, trace_id), FIELD(request, partial), FIELD(request, carried)),
    [RECORDING_COUNTER] = FIELDS(FIELD(counter, time), FIELD(counter, kind), FIELD(counter, value)),
    [RECORDING_HEAP_TYPE] = FIELDS(FIELD(heap_type, id), FIELD(heap_type, name),
                                   FIELD(heap_type, module), FIELD(heap_type, first_element),
                                   FIELD(heap_type, element_size), FIELD(heap_type, method)),
    [RECORDING_HEAP_FIELD] =
        FIELDS(FIELD(heap_field, type), FIELD(heap_field, offset), FIELD(heap_field, name)),
    [RECORDING_HEAP_OBJECTS] = FIELDS(FIELD(heap_objects, packed)),
    [RECORDING_HEAP_RANGE] =
        FIELDS(FIELD(heap_range, start), FIELD(heap_range, size), FIELD(heap_range, generation)),
    [RECORDING_HEAP_ROOT] =
        FIELDS(FIELD(heap_root, kind), FIELD(heap_root, object), FIELD(heap_root, name),
               FIELD(heap_root, tid), FIELD(heap_root, key), FIELD(heap_root, holder)),
};

const char *recording_tier_name(uint32_t tier)
{
    static const char *const names[] = {
        "unknown",
        "minimal",
        "optimized",
        "tier 0",
        "tier 1",
        "OSR",
        "tier 0, instrumented",
        "tier 1, instrumented",
        "ReadyToRun",
    };
    return names[tier < sizeof names / sizeof *names ? tier : 0];
}
