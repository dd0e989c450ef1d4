// Starts and stops the code map, handles its notifications, and holds the lock that keeps named
// code alive. Calls the rest of this folder, and the runtime through the kit.
#include "agent/code/code_map.h"

#include "agent/base/os.h"
#include "agent/code/code_header.h"
#include "agent/code/code_records.h"
#include "agent/code/heap_scan.h"
#include "agent/code/il_maps.h"
#include "agent/code/images.h"
#include "agent/code/jitted.h"
#include "agent/code/libraries.h"
#include "agent/code/method_records.h"
#include "agent/code/modules.h"
#include "agent/code/rundown.h"
#include "agent/code/watched_methods.h"
#include "agent/host/helper_thread.h"

#include <pthread.h>

#define SUSPENSION_TIMEOUT (100 * OS_MILLISECOND)

// Held while the runtime is asked about code, and while entries are freed. Of the program's
// threads, only one that unloads a module ever waits for it. Never held over a write.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint unloaders;      // waiting for it
static _Atomic uint32_t suspender; // the thread that has stopped the program to end an unloading
static bool has_noted_overflow, is_in_rundown;
static atomic_bool sees_suspensions; // any that began before the attach is over
static atomic_bool cannot_see_suspensions;

bool code_map_start(void)
{
    if (!code_index_open())
        return false;
    memory_open();
    has_noted_overflow = is_in_rundown = false;
    sees_suspensions = cannot_see_suspensions = false;
    images_reset();
    watched_methods_reset();
    libraries_reset();
    libraries_refresh();
    return true;
}

cameo_hr code_map_add_modules(cameo_scope *s)
{
    pthread_mutex_lock(&mutex);
    cameo_module_id_list_result modules = cameo_enum_modules(s);
    for (size_t i = 0; i < modules.value.count; i++)
        code_map_on_module_loaded(s, modules.value.items[i]);
    pthread_mutex_unlock(&mutex);
    return modules.hr;
}

void code_map_add_code_at(cameo_scope *s, uintptr_t address)
{
    heap_scan_at(s, address);
}

// Listing the threads takes the lock that every suspension holds.
static void wait_out_suspension(cameo_scope *s, void *unused)
{
    (void)unused;
    if (cameo_succeeded(cameo_enum_threads(s).hr))
        sees_suspensions = true;
    else
        cannot_see_suspensions = true;
}

static cameo_hr begin_rundown(cameo_scope *s)
{
    cameo_hr hr = code_map_add_modules(s);
    is_in_rundown = cameo_succeeded(hr);
    if (is_in_rundown && !sees_suspensions) {
        if (helper_thread_start(wait_out_suspension, NULL))
            helper_thread_wait(SUSPENSION_TIMEOUT);
        else
            wait_out_suspension(s, NULL);
    }
    return hr;
}

// An unloading may be past its last ModuleUnloadStarted, with its methods still on the runtime's
// list. It takes them off during a suspension, and their memory is freed later, by the same thread.
// So while the list is in use, that thread is held as the suspension ends.
cameo_hr code_map_rundown(cameo_scope *s)
{
    if (!is_in_rundown)
        CAMEO_CHECK(begin_rundown(s));
    is_in_rundown = !sees_suspensions && !cannot_see_suspensions;
    if (is_in_rundown)
        return CAMEO_OK;
    if (!sees_suspensions)
        return CAMEO_E_OUTOFMEMORY;
    cameo_mark mark = cameo_scope_mark(s);
    pthread_mutex_lock(&mutex);
    cameo_hr hr = rundown_add_code(s, &unloaders);
    pthread_mutex_unlock(&mutex);
    cameo_scope_reset(s, mark);
    return hr;
}

bool code_map_has_finished_rundown(void)
{
    return !is_in_rundown;
}

void code_map_refresh(void)
{
    if (!code_index_is_open())
        return;
    libraries_clear_ambiguity();
    libraries_refresh();
    modules_tick();
    uint32_t now_ms = (uint32_t)(os_monotonic_time() / OS_MILLISECOND);
    pthread_mutex_lock(&mutex);
    code_records_tick();
    code_index_collect(now_ms);
    pthread_mutex_unlock(&mutex);
}

static void note_overflow(recording_writer *writer)
{
    if (has_noted_overflow || !code_index_has_overflowed())
        return;
    has_noted_overflow = true;
    recording_note note = {
        .text = "the code map is full, so some frames are unknown or lack their inlined calls"};
    recording_write(writer, &note);
}

// An unloading may then come between any two records. It frees no entry, and only adds to the
// records that are pending in method_records.h.
static void unlock_for_write(bool is_writing)
{
    if (is_writing)
        pthread_mutex_unlock(&mutex);
    else
        pthread_mutex_lock(&mutex);
}

static void lock_as_writer(recording_writer *writer)
{
    pthread_mutex_lock(&mutex);
    recording_writer_around_writes(writer, unlock_for_write);
}

static void unlock_as_writer(recording_writer *writer)
{
    recording_writer_around_writes(writer, NULL);
    pthread_mutex_unlock(&mutex);
}

void code_map_resolve(cameo_scope *s, recording_writer *writer, const code_frame *frames,
                      size_t count, recording_frame *resolved)
{
    libraries_refresh(); // the sample may be newer than the last refresh
    lock_as_writer(writer);
    for (size_t i = 0; i < count; i++)
        resolved[i] = code_records_resolve(s, writer, frames[i], i == 0);
    method_records_write(writer);
    note_overflow(writer);
    for (const char *note; (note = il_maps_take_note()) != NULL;)
        recording_write(writer, &(recording_note){.text = note});
    unlock_as_writer(writer);
}

// Generic code may have been freed with a type argument, so this goes by the token, which needs
// only the method's own module.
const char *code_map_method_name(cameo_scope *s, code_frame frame)
{
    if (frame.bits & CODE_FRAME_IS_ADDRESS)
        return "";
    pthread_mutex_lock(&mutex);
    const code_entry *entry = code_index_get(frame.bits >> CODE_FRAME_OFFSET_BITS);
    cameo_function_info info = {0};
    if (entry && entry->kind == CODE_IMAGE) {
        uintptr_t address = entry->start + (frame.bits & CODE_FRAME_OFFSET_MASK);
        cameo_function_id function = cameo_get_function_from_ip(s, address).value;
        if (function.value)
            info = cameo_get_function_info(s, function).value;
    } else if (entry && entry->kind == CODE_JITTED && !entry->retired) {
        info = (cameo_function_info){.module = {entry->module}, .token = {entry->token}};
    }
    const char *name =
        modules_lifetime(info.module) != MODULE_ABSENT && modules_is_intact(s, info.module)
            ? cameo_token_name(s, info.module, CAMEO_TOKEN(info.token)).value
            : "";
    pthread_mutex_unlock(&mutex);
    return name;
}

void code_map_watch_methods(cameo_scope *s)
{
    code_map_watch_own_frames(s, NULL, 0);
}

void code_map_watch_own_frames(cameo_scope *s, const code_frame *frames, size_t count)
{
    pthread_mutex_lock(&mutex);
    watched_methods_tick(s);
    for (size_t i = 0; i < count; i++)
        watched_methods_on_own_frame(s, frames[i]);
    pthread_mutex_unlock(&mutex);
}

uint32_t code_map_add_method(cameo_scope *s, const char *name, cameo_module_id module,
                             cameo_method_def token)
{
    pthread_mutex_lock(&mutex);
    uint32_t method = method_records_add(s, name, module, token);
    pthread_mutex_unlock(&mutex);
    return method;
}

uint32_t code_map_write_suspended(recording_writer *writer, uint32_t method, recording_il_map map)
{
    lock_as_writer(writer);
    map.code = code_records_new_id();
    recording_write(writer,
                    &(recording_code){map.code, RECORDING_CODE_SUSPENDED, .method = method});
    recording_write(writer, &map);
    method_records_write(writer);
    unlock_as_writer(writer);
    return map.code;
}

void code_map_carry(recording_writer *writer)
{
    lock_as_writer(writer);
    method_records_clear_ids(); // a method that no carried code refers to is not carried
    code_records_carry(writer);
    method_records_write(writer);
    unlock_as_writer(writer);
}

void code_map_stop(void)
{
    pthread_mutex_lock(&mutex);
    code_index_close();
    code_records_close();
    method_records_close();
    modules_reset();
    memory_close();
    pthread_mutex_unlock(&mutex);
}

void code_map_on_module_loaded(cameo_scope *s, cameo_module_id module)
{
    if (!code_index_is_open())
        return;
    cameo_module_info2_result info = cameo_get_module_info2(s, module);
    if (cameo_failed(info.hr))
        return;
    modules_add(module, &info.value);
    if (info.value.base && !(info.value.flags & CAMEO_MODULE_COLLECTIBLE))
        images_add(info.value.base, info.value.flags & CAMEO_MODULE_FLAT_LAYOUT);
}

// None of the module's code is running, or will run again. Code of any module may depend on it, as
// a type argument or by inlining, so all that has been sampled is named now, while it still can be.
static void retire_module(cameo_scope *s, cameo_module_id module)
{
    uint32_t position = 0;
    for (code_entry *entry = NULL; (entry = code_index_next(&position)) != NULL;) {
        if (entry->kind != CODE_JITTED && entry->kind != CODE_DYNAMIC)
            continue;
        bool is_in_module = entry->kind == CODE_JITTED && entry->module == module.value;
        if (atomic_exchange(&entry->sampled, false))
            code_records_describe(s, entry);
        if (is_in_module && !entry->retired)
            code_index_remove(entry->start, entry->function);
    }
    method_records_clear_ids();
    code_records_on_unload();
}

static void lock_as_unloader(void)
{
    unloaders++;
    pthread_mutex_lock(&mutex);
    unloaders--;
}

void code_map_on_module_unloading(cameo_scope *s, cameo_module_id module)
{
    lock_as_unloader();
    if (code_index_is_open())
        retire_module(s, module);
    pthread_mutex_unlock(&mutex);
}

void code_map_on_suspending(cameo_suspend_reason reason)
{
    if (reason == CAMEO_SUSPEND_FOR_APPDOMAIN_SHUTDOWN)
        suspender = os_thread_id();
    sees_suspensions = true;
}

void code_map_on_resumed(void)
{
    sees_suspensions = true;
    if (suspender != os_thread_id())
        return;
    suspender = 0;
    lock_as_unloader();
    pthread_mutex_unlock(&mutex);
}

void code_map_on_runtime_event(const cameo_event *event)
{
    clr_method method;
    if (!clr_read_method(event, &method))
        return;
    if (event->id == CLR_METHOD_UNLOAD || event->id == CLR_METHOD_UNLOAD_VERBOSE)
        jitted_on_unload(&method);
    else if (code_index_is_open())
        jitted_on_load(&method);
}
