// Implements the calls of ICorProfilerInfo whose shape is too irregular to generate.
#include "kit/base/call.h"

#include <cameo/info.h>
#include <string.h>

static cameo_hr read_array(cameo_scope *s, cameo_object_id array, cameo_array_object_info *info)
{
    // The runtime does not check that it is given an array.
    CAMEO_LET(cameo_class_id, class_id, cameo_get_class_from_object(s, array));
    CAMEO_LET(cameo_array_class_info, shape, cameo_is_array_class(s, class_id));
    if (shape.rank == 0)
        return CAMEO_E_WRONG_TYPE;
    uint32_t *sizes = cameo_scope_alloc_array(s, shape.rank, sizeof *sizes);
    int32_t *lower_bounds = cameo_scope_alloc_array(s, shape.rank, sizeof *lower_bounds);
    if (!sizes || !lower_bounds)
        return CAMEO_E_OUTOFMEMORY;
    info->sizes = (cameo_u32_list){sizes, shape.rank};
    info->lower_bounds = (cameo_i32_list){lower_bounds, shape.rank};
    return cameo_raw_get_array_object_info(array, shape.rank, sizes, lower_bounds, &info->data);
}

cameo_array_object_info_result cameo_get_array_object_info(cameo_scope *s, cameo_object_id array)
{
    cameo_array_object_info value = {0};
    cameo_hr hr = read_array(s, array, &value);
    if (cameo_failed(hr))
        return (cameo_array_object_info_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_array_object_info_result){hr, value};
}

cameo_enter_info_result cameo_get_function_enter3_info(cameo_scope *s, cameo_function_id function,
                                                       cameo_elt_info call)
{
    cameo_frame_info frame = {0};
    cameo__buffer buffer;
    cameo__buffer_open(&buffer, 1);
    // Without CAMEO_ENABLE_FUNCTION_ARGS the runtime succeeds, and writes nothing.
    memset(buffer.data, 0, sizeof(cameo_argument_info));
    cameo_hr hr;
    do {
        buffer.length = buffer.capacity;
        hr =
            cameo_raw_get_function_enter3_info(function, call, &frame, &buffer.length, buffer.data);
    } while (cameo_failed(hr) && cameo__buffer_grow(s, &buffer, &hr));
    if (cameo_succeeded(hr))
        hr = cameo__buffer_keep(s, &buffer);
    if (cameo_failed(hr))
        return (cameo_enter_info_result){.hr = cameo__track(s, __func__, hr)};
    const cameo_argument_info *arguments = buffer.data;
    return (cameo_enter_info_result){hr, {frame, {arguments->ranges, arguments->count}}};
}

cameo_hr_list_result cameo_request_revert(cameo_scope *s, uint32_t count,
                                          const cameo_module_id *modules,
                                          const cameo_method_def *methods)
{
    cameo_hr *statuses = cameo_scope_alloc_array(s, count, sizeof *statuses);
    cameo_hr hr = statuses ? cameo_raw_request_revert(count, modules, methods, statuses)
                           : CAMEO_E_OUTOFMEMORY;
    if (cameo_failed(hr))
        return (cameo_hr_list_result){.hr = cameo__track(s, __func__, hr)};
    return (cameo_hr_list_result){hr, {statuses, count}};
}

cameo_pointer_result cameo_method_malloc_alloc(cameo_scope *s, cameo_method_malloc allocator,
                                               uint32_t size)
{
    void *memory = cameo_raw_method_malloc_alloc(allocator, size);
    return (cameo_pointer_result){
        cameo__track(s, __func__, memory ? CAMEO_OK : CAMEO_E_OUTOFMEMORY), memory};
}
