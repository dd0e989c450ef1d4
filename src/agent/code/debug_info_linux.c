// Finds the runtime's two switches in the writable segments of its libraries.
#include "agent/code/debug_info.h"

#include "agent/base/os.h"
#include "agent/code/runtime_library.h"
#include "agent/unwind/memory.h"
#include "ipc/profilers.h"

#include <cameo.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SETTING u"DOTNET_RichDebugInfo"
// The JIT keeps the number, and tests only whether it is 0.
#define MARKER UINT32_C(0x5ca3e017)
#define MARKER_TEXT u"5ca3e017"

enum {
    LAST_CHECKED_RUNTIME = 11, // for config_start
    JIT_START_MS = 20,
};

// The start of the runtime's EEConfig, which is read before a profiler is loaded.
typedef struct {
    uint8_t is_read;
    uint32_t slab_cache_limit;
    uint8_t tracks_dynamic_methods;
} config_start;

typedef struct {
    const char *library;
    size_t step;
    uintptr_t (*test)(uintptr_t address); // returns the switch that the word there shows, or 0
    uintptr_t found;
    size_t count;
} switch_search;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool has_marker; // in the environment
static cameo_char16 old_setting[16];
static _Atomic uint32_t *jit_switch;
static _Atomic uint8_t *dynamic_switch;

static uintptr_t test_jit_word(uintptr_t address)
{
    return *(const volatile uint32_t *)address == MARKER ? address : 0;
}

static uintptr_t test_config_pointer(uintptr_t address)
{
    uintptr_t target = *(const volatile uintptr_t *)address;
    config_start config;
    bool is_config = target >> 16 != 0 && target >> 48 == 0 && target % sizeof target == 0 &&
                     memory_read(target, &config, sizeof config) && config.is_read == 1 &&
                     config.slab_cache_limit == AGENT_SLAB_CACHE_LIMIT &&
                     config.tracks_dynamic_methods <= 1;
    return is_config ? target + offsetof(config_start, tracks_dynamic_methods) : 0;
}

static void search_segment(uintptr_t start, uintptr_t end, void *context)
{
    switch_search *search = context;
    size_t step = search->step;
    for (uintptr_t at = (start + step - 1) / step * step; at + step <= end; at += step) {
        uintptr_t found = search->test(at);
        if (found && found != search->found) {
            search->found = found;
            search->count++;
        }
    }
}

// 0 unless there is just one.
static uintptr_t find_switch(switch_search search)
{
    struct dl_phdr_info library = runtime_library_find(search.library);
    runtime_library_visit_data(&library, search_segment, &search);
    return search.count == 1 ? search.found : 0;
}

static void find_jit_switch(void)
{
    jit_switch = (_Atomic uint32_t *)find_switch(
        (switch_search){"libclrjit.so", sizeof(uint32_t), .test = test_jit_word});
}

static bool remove_marker(void)
{
    if (!atomic_exchange(&has_marker, false))
        return false;
    cameo_hr_ignore(cameo_raw_set_environment_variable(SETTING, old_setting));
    return true;
}

bool debug_info_turn_on(uint32_t runtime_major)
{
    uint32_t length = 0;
    has_marker = cameo_succeeded(cameo_raw_get_environment_variable(
                     SETTING, sizeof old_setting / sizeof *old_setting, &length, old_setting)) &&
                 memcmp(old_setting, MARKER_TEXT, sizeof MARKER_TEXT) != 0 && // another agent's
                 cameo_succeeded(cameo_raw_set_environment_variable(SETTING, MARKER_TEXT));
    if (has_marker && runtime_major <= LAST_CHECKED_RUNTIME)
        dynamic_switch = (_Atomic uint8_t *)find_switch(
            (switch_search){"libcoreclr.so", sizeof(uintptr_t), .test = test_config_pointer});
    if (dynamic_switch)
        *dynamic_switch = 1;
    return has_marker;
}

void debug_info_on_compiled(void)
{
    if (!has_marker)
        return;
    pthread_mutex_lock(&mutex);
    if (remove_marker())
        find_jit_switch();
    pthread_mutex_unlock(&mutex);
}

bool debug_info_covers_dynamic_methods(void)
{
    return dynamic_switch != NULL;
}

void debug_info_turn_off(void)
{
    pthread_mutex_lock(&mutex);
    if (remove_marker()) {
        os_sleep(JIT_START_MS * OS_MILLISECOND); // it may have read the marker, and not stored it
        find_jit_switch();
    }
    if (jit_switch)
        *jit_switch = 0;
    if (dynamic_switch)
        *dynamic_switch = 0;
    pthread_mutex_unlock(&mutex);
}
