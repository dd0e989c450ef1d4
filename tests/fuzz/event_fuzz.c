// An event: its id, the size of its description, the description, and the payload. The kit's fields
// lie in order within the payload; the agent reads the same text from it, and an intact inline
// tree.
#include "fuzz.h"

#include "agent/base/payload.h"
#include "agent/code/il_maps.h"
#include "agent/code/inline_tree.h"

enum {
    OF_RUNTIME = 0x8000,
    CODE = 0x10000
};

static void check_text(cameo_event_field field, const char *text)
{
    cursor c = cursor_over(field.bytes.data, field.bytes.size);
    char start[40];
    payload_text(cursor_utf16(&c), start, sizeof start);
    CHECK(!c.failed && c.at == field.bytes.size);
    CHECK(strncmp(start, text, strlen(start)) == 0);
    CHECK(strlen(start) == strlen(text) || strlen(start) + 4 >= sizeof start);
}

static void check_field(cameo_scope *s, cameo_event_field field)
{
    const cameo_event_record alone = {.fields = {&field, 1}};
    cameo_u64_result u = cameo_event_get_u64(s, &alone, field.name);
    cameo_i64_result i = cameo_event_get_i64(s, &alone, field.name);
    cameo_string_result text = cameo_event_get_string(s, &alone, field.name);
    CHECK(cameo_failed(u.hr) || cameo_failed(i.hr) || u.value == (uint64_t)i.value);
    int readings = (cameo_succeeded(u.hr) || cameo_succeeded(i.hr)) + cameo_succeeded(text.hr) +
                   cameo_succeeded(cameo_event_get_f64(s, &alone, field.name).hr) +
                   cameo_succeeded(cameo_event_get_guid(s, &alone, field.name).hr);
    CHECK(readings ==
          (field.type != CAMEO_EVENT_TYPE_ARRAY && field.type != CAMEO_EVENT_TYPE_DECIMAL));
    if (cameo_succeeded(text.hr))
        check_text(field, text.value);
}

static void check_record(const char *provider, const cameo_event *event)
{
    cameo_scope s;
    cameo_scope_open(&s);
    cameo_event_record_result record = cameo_event_decode(&s, provider, event);
    CHECK(cameo_succeeded(record.hr) || cameo_hr_equal(record.hr, CAMEO_E_BAD_PAYLOAD) ||
          cameo_hr_equal(record.hr, CAMEO_E_LIMIT));
    CHECK(record.value.fields.count <= CAMEO_EVENT_MAX_FIELDS);
    fuzz_input rest = {event->payload.data, event->payload.size};
    for (size_t n = 0; n < record.value.fields.count; n++) {
        cameo_event_field field = record.value.fields.items[n];
        CHECK(fuzz_within(field.bytes.data, field.bytes.size, rest));
        fuzz_take(&rest, (size_t)(field.bytes.data - rest.data) + field.bytes.size);
        check_field(&s, field);
    }
    cameo_scope_close(&s);
}

static void check_tree(inline_tree *tree)
{
    for (uint32_t n = 0; n < tree->inlinee_count; n++) {
        uint32_t parent = inline_tree_inlinees(tree)[n].parent;
        CHECK(parent <= n || parent == INLINE_TREE_NO_PARENT);
    }
    const recording_position *at = inline_tree_positions(tree);
    for (uint32_t n = 0; n < tree->position_count; n++)
        CHECK(at[n].inlinee <= tree->inlinee_count && (!n || at[n - 1].offset < at[n].offset));
}

// The description and the payload stand for two chunks of an inline tree, for function 0.
static void check_chunks(const cameo_event *event)
{
    static code_entry *entry;
    if (!entry) {
        CHECK(code_index_open() && (entry = code_entry_new(CODE_JITTED, CODE, 16, 0)));
        CHECK(code_index_add(entry));
        il_maps_on_load(CODE);
    }
    il_maps_on_private_event(
        &(cameo_event){.id = CLR_PRIVATE_RICH_DEBUG_INFO, .payload = event->metadata});
    il_maps_on_private_event(
        &(cameo_event){.id = CLR_PRIVATE_RICH_DEBUG_INFO, .payload = event->payload});
    inline_tree *tree = code_index_swap_extra(entry, NULL, 0);
    if (tree && tree->inlinee_count != UINT32_MAX) // not one that still waits for a chunk
        check_tree(tree);
    free(tree);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input in = {data, size};
    uint32_t id = (uint32_t)fuzz_number(&in, 2);
    size_t described = fuzz_number(&in, 2);
    fuzz_input metadata = fuzz_take(&in, described);
    cameo_event event = {.id = id & ~(uint32_t)OF_RUNTIME,
                         .metadata = {fuzz_copy(metadata), metadata.size},
                         .payload = {in.data, in.size}};
    check_record(id & OF_RUNTIME ? CAMEO_RUNTIME_PROVIDER : "Other", &event);
    check_chunks(&event);
    free((void *)event.metadata.data);
    return 0;
}
