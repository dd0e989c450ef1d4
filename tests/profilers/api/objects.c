// Classes, fields and objects, against the handles, tokens and addresses that the program
// publishes.
#include "check.h"

static int32_t int_at(uintptr_t address)
{
    return *(const int32_t *)address;
}

STEP(classes)
{
    cameo_class_id sample = CLASS("Sample"), text = CLASS("String"), number = CLASS("Int32");
    cameo_module_id module = CHECK(cameo_get_class_id_info(s, sample), EQ(v.token, TYPE("Sample")),
                                   strstr(GET(cameo_get_module_info(s, v.module)).name, "Api.dll"))
                                 .module;
    CHECK(cameo_get_class_from_token(s, module, TYPE("Sample")), EQ(v, sample));
    CHECK(cameo_get_class_id_info2(s, CLASS("Pair<string, int>")), EQ(v.module, module),
          EQ(v.token, TYPE("Pair`2")), EQ(v.parent, sample),
          v.type_args.count == 2 && EQ(v.type_args.items[0], text) &&
              EQ(v.type_args.items[1], number));
    CHECK(cameo_get_class_id_info2(s, CLASS("Wide<...>")), v.type_args.count == MANY_TYPE_ARGS,
          !ANY(v.type_args, !EQ(it, number)));
    cameo_class_id args[] = {text, number};
    CHECK(cameo_get_class_from_token_and_type_args(s, module, TYPE("Pair`2"), 2, args),
          EQ(v, CLASS("Pair<string, int>")));

    CHECK(cameo_is_array_class(s, CLASS("int[,]")), v.element_type == CAMEO_ELEMENT_TYPE_I4,
          EQ(v.element_class, number), v.rank == 2);
    GIVES(cameo_is_array_class(s, sample), CAMEO_S_FALSE);
    CHECK(cameo_get_class_id_info(s, CLASS("int[,]")), v.module.value == 0, v.token.value == 0);
    GIVES(cameo_get_class_id_info2(s, CLASS("int[,]")), CAMEO_E_CLASSID_IS_ARRAY);

    CHECK(cameo_get_class_layout(s, sample), v.size == 32, v.fields.count == 2,
          ANY(v.fields, EQ(it.field, FIELD("Sample.Number")) &&
                            int_at(published("sample") + it.offset) == 1234));
    CHECK(cameo_get_class_layout(s, CLASS("Overlay")), v.size == 24,
          ANY(v.fields, EQ(it.field, FIELD("Overlay.High")) && it.offset == 12));
    CHECK(cameo_get_class_layout(s, CLASS("Wide")), v.fields.count == MANY,
          !ANY(v.fields, it.offset != 8 + 4 * at));
    CHECK(cameo_get_box_class_layout(s, number), int_at(published("boxed") + v) == 77);
}

STEP(statics)
{
    cameo_class_id sample = CLASS("Sample");
    cameo_thread_id thread = GET(cameo_get_current_thread_id(s));
    cameo_app_domain_id domain = GET(cameo_get_thread_app_domain(s, thread));
    cameo_field_def shared = FIELD("Sample.Shared"), own = FIELD("Sample.PerThread");
    CHECK(cameo_get_static_field_info(s, sample, shared), v == CAMEO_FIELD_APP_DOMAIN_STATIC);
    CHECK(cameo_get_static_field_info(s, sample, own), v == CAMEO_FIELD_THREAD_STATIC);
    CHECK(cameo_get_static_field_info(s, CLASS("Data"), FIELD("Data")),
          v == CAMEO_FIELD_RVA_STATIC);
    CHECK(cameo_get_app_domain_static_address(s, sample, shared, domain), *(int32_t *)v == 55);
    CHECK(cameo_get_thread_static_address(s, sample, own, thread), *(int32_t *)v == 66);
    CHECK(cameo_get_thread_static_address2(s, sample, own, domain, thread), *(int32_t *)v == 66);
    CHECK(cameo_get_rva_static_address(s, CLASS("Data"), FIELD("Data")),
          memcmp(v, "\2\3\5\7\13\15\21", 7) == 0);
}

static cameo_bool32 CAMEO_CALL note_reference(cameo_object_id object,
                                              const cameo_object_id *reference, void *data)
{
    if (EQ(object, OBJECT("sample")))
        *(cameo_object_id *)data = *reference;
    return true;
}

static bool is_within(cameo_object_id object, cameo_object_id start, uintptr_t length)
{
    return object.value - start.value < length;
}

STEP(objects)
{
    cameo_object_id sample = OBJECT("sample"), large = OBJECT("large"), reference = {0};
    CHECK(cameo_get_class_from_object(s, sample), EQ(v, CLASS("Sample")));
    CHECK(cameo_get_object_size(s, sample), v == 32);
    CHECK(cameo_get_object_size2(s, large), v == 24 + 200000);
    DOES(cameo_enumerate_object_references(s, sample, note_reference, &reference),
         EQ(reference, OBJECT("text")));
    GIVES(cameo_enumerate_object_references(s, large, note_reference, NULL), CAMEO_S_FALSE);

    uintptr_t text = published("text");
    cameo_string_layout2 layout =
        CHECK(cameo_get_string_layout2(s), int_at(text + v.length_offset) == 5,
              memcmp((void *)(text + v.buffer_offset), u"xxxxx", 12) == 0);
    CHECK(cameo_get_string_layout(s), v.length_offset == layout.length_offset,
          v.buffer_offset == layout.buffer_offset, v.buffer_length_offset == v.length_offset);
    CHECK(cameo_get_array_object_info(s, OBJECT("grid")),
          v.sizes.count == 2 && v.sizes.items[0] == 2 && v.sizes.items[1] == 3,
          v.lower_bounds.items[0] == -1, v.lower_bounds.items[1] == 5,
          ((int32_t *)v.data)[5] == 99);
    GIVES(cameo_get_array_object_info(s, sample), CAMEO_E_WRONG_TYPE);

    CHECK(cameo_get_loh_object_size_threshold(s), v == 0x18000);
    CHECK(cameo_get_object_generation(s, large), v.generation == CAMEO_GC_LARGE_OBJECT_HEAP,
          is_within(large, v.start, v.length), v.reserved_length >= v.length);
    CHECK(
        cameo_get_generation_bounds(s), v.count > 16 || published("major") == 6,
        ANY(v, it.generation == CAMEO_GC_GEN_0 && is_within(sample, it.start, it.reserved_length)),
        ANY(v,
            it.generation == CAMEO_GC_LARGE_OBJECT_HEAP && is_within(large, it.start, it.length)));

    cameo_object_id literal = OBJECT("literal");
    CHECK(cameo_is_frozen_object(s, sample), !v);
    CHECK(cameo_is_frozen_object(s, literal), v == (published("major") >= 8));
    CHECK(cameo_enumerate_non_gc_objects(s), v.count > 64, HAS(v, literal), !HAS(v, sample));
    CHECK(cameo_get_non_gc_heap_bounds(s), ANY(v, is_within(literal, it.start, it.length)),
          !ANY(v, is_within(sample, it.start, it.reserved_length)));
}
