// Matches classes to the rules, and finds their fields. Calls the runtime through the kit.
#include "agent/heap/learn.h"

#include "agent/code/modules.h"
#include "agent/code/type_lookup.h"
#include "agent/heap/fields.h"
#include "agent/heap/method_table.h"
#include "agent/unwind/memory.h"
#include "util/hash_table.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    BUSY_TICKS = 4
};

typedef struct {
    type_lookup type;
    bool is_learned; // the class that it names, so that derived ones are recognised at first sight
    const char *missing;
    bool is_noted;
} rule_state;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static rule_state rules[HEAP_MAX_RULES];
static enum {
    UNCALIBRATED,
    CALIBRATED,
    MISMATCHED,
    MISMATCH_NOTED
} layout;
static _Atomic uint32_t last_serial, unloads, task_flags;
// An assembly's neighbours are freed before its own ModuleUnloadStarted, and its generic classes
// may refer to them. The runtime suspends the program once it has announced them all.
static atomic_bool is_unloading, is_ending_unload;

// For ClassLoadFinished, which holds locks of the runtime's, and so takes none of ours.
static _Atomic uint64_t watched_types[HEAP_MAX_RULES];
static atomic_bool is_worker_woken;
static atomic_uint busy_ticks;

void heap_learn_start(void)
{
    pthread_mutex_lock(&lock);
    heap_classes_remove(0);
    heap_classes_set_usable(true);
    memset(rules, 0, sizeof rules);
    for (size_t i = 0; i < HEAP_MAX_RULES; i++)
        watched_types[i] = 0;
    layout = UNCALIBRATED;
    is_unloading = is_ending_unload = false;
    pthread_mutex_unlock(&lock);
}

// Also gives the class that the rule names: this one, or a base.
static const heap_rule *find_rule(cameo_scope *s, cameo_class_id id, cameo_class_id *named)
{
    while (id.value) {
        *named = id;
        cameo_class_info2 info = cameo_get_class_id_info2(s, id).value;
        for (size_t i = 0; i < heap_rule_count; i++) {
            type_lookup *type = &rules[i].type;
            if (type_lookup_resolve(s, type, heap_rules[i].module, heap_rules[i].type) &&
                type->module.value == info.module.value && type->token.value == info.token.value)
                return &heap_rules[i];
        }
        id = info.parent;
    }
    return NULL;
}

static bool find_fields(cameo_scope *s, const heap_rule *rule, heap_class *c)
{
    for (size_t i = 0; i < HEAP_MAX_FIELDS && rule->fields[i]; i++) {
        const char *names = rule->fields[i];
        bool is_optional = names[0] == '?' || names[0] == '\0';
        uint32_t offset = 0;
        if (heap_fields_find(s, c->method_table, names + (names[0] == '?'), &offset)) {
            c->fields[i] = offset <= UINT16_MAX ? (uint16_t)offset : 0;
        } else if (!is_optional) {
            rules[rule - heap_rules].missing = names + (names[0] == '*');
            if (rule->is_essential)
                heap_classes_set_usable(false);
            return false;
        }
    }
    return true;
}

static bool learn(cameo_scope *s, uintptr_t method_table, heap_class *c);

static void find_machine_of_box(cameo_scope *s, heap_class *box)
{
    cameo_class_id_list arguments =
        cameo_get_class_id_info2(s, (cameo_class_id){box->method_table}).value.type_args;
    if (!arguments.count)
        return;
    cameo_class_id machine = arguments.items[arguments.count - 1];
    heap_class object;
    if (cameo_succeeded(cameo_get_box_class_layout(s, machine).hr)) {
        box->machine = heap_fields_of_machine(s, machine.value, box->fields[BOX_STATE_MACHINE]);
        box->machine_class = box->machine.state ? machine.value : 0;
        box->kind = box->machine.state ? box->kind : HEAP_OTHER;
    } else if (learn(s, machine.value, &object)) {
        box->machine_class = object.machine_class;
    }
}

static void classify(cameo_scope *s, heap_class *c)
{
    cameo_class_id id = {c->method_table}, named = id;
    const heap_rule *rule = find_rule(s, id, &named);
    if (rule && rule->kind == HEAP_HTTP_PROTOCOL && named.value != id.value)
        learn(s, named.value, &(heap_class){0}); // so that none is ever taken for another object
    if (!rule) {
        c->machine = heap_fields_of_machine(s, id.value, cameo_get_box_class_layout(s, id).value);
        c->kind = c->machine.state ? HEAP_STATE_MACHINE : HEAP_OTHER;
        c->machine_class = c->machine.state ? id.value : 0;
    } else if (find_fields(s, rule, c)) {
        c->kind = rule->kind;
        if (c->kind == HEAP_TASK)
            task_flags = c->fields[TASK_FLAGS];
        if (c->kind == HEAP_BOX || c->kind == HEAP_POOLED_BOX)
            find_machine_of_box(s, c);
    }
    if (c->machine_class)
        c->machine_token =
            cameo_get_class_id_info2(s, (cameo_class_id){c->machine_class}).value.token.value;
}

static bool learn(cameo_scope *s, uintptr_t method_table, heap_class *c)
{
    if (heap_classes_get(method_table, c))
        return true;
    if (layout != CALIBRATED || !method_table_canonical(method_table))
        return false;
    cameo_module_id module = {method_table_loader_module(method_table)};
    module_lifetime lifetime = modules_lifetime(module);
    if (lifetime == MODULE_ABSENT || (lifetime == MODULE_COLLECTIBLE && is_unloading))
        return false;

    *c = (heap_class){.method_table = method_table,
                      .loader_module = module.value,
                      .is_collectible = lifetime == MODULE_COLLECTIBLE};
    cameo_mark mark = cameo_scope_mark(s);
    cameo_hr hr = cameo_get_class_id_info2(s, (cameo_class_id){method_table}).hr;
    if (cameo_succeeded(hr))
        classify(s, c);
    cameo_scope_reset(s, mark);
    if (cameo_failed(hr) && !cameo_hr_equal(hr, CAMEO_E_CLASSID_IS_ARRAY))
        return false;
    c->serial = ++last_serial;
    if (c->kind != HEAP_OTHER)
        busy_ticks = BUSY_TICKS;
    heap_classes_store(c);
    return true;
}

bool heap_learn_class(cameo_scope *s, uintptr_t method_table, heap_class *found)
{
    if (heap_classes_get(method_table, found))
        return true;
    pthread_mutex_lock(&lock);
    bool is_known = learn(s, method_table, found);
    pthread_mutex_unlock(&lock);
    return is_known;
}

bool heap_learn_queued(cameo_scope *s)
{
    uint32_t before = last_serial;
    size_t position = 0;
    heap_class unused;
    for (uintptr_t next; (next = heap_classes_take_queued(&position)) != 0;)
        heap_learn_class(s, next, &unused);
    return last_serial != before;
}

static uint64_t key_of_type(cameo_module_id module, cameo_type_def token)
{
    return hash_mix(module.value) + token.value;
}

// Of the lists, only List<object> matters. This lets those of an interface through too.
static bool has_argument_without_base(cameo_scope *s, cameo_class_id id)
{
    cameo_class_id_list arguments = cameo_get_class_id_info2(s, id).value.type_args;
    if (!arguments.count)
        return false;
    cameo_class_info2_result argument = cameo_get_class_id_info2(s, arguments.items[0]);
    return cameo_succeeded(argument.hr) && !argument.value.parent.value;
}

bool heap_learn_on_class_loaded(cameo_scope *s, cameo_class_id id)
{
    cameo_class_info info = cameo_get_class_id_info(s, id).value;
    uint64_t key = key_of_type(info.module, info.token);
    for (size_t i = 0; info.module.value && i < heap_rule_count; i++) {
        if (watched_types[i] == key &&
            (heap_rules[i].kind != HEAP_LIST || has_argument_without_base(s, id))) {
            heap_classes_queue(id.value);
            return !atomic_exchange(&is_worker_woken, true);
        }
    }
    return false;
}

bool heap_learn_is_busy(void)
{
    return busy_ticks > 0;
}

static void learn_named(cameo_scope *s, const heap_rule *rule, rule_state *state)
{
    if (state->is_learned || !type_lookup_resolve(s, &state->type, rule->module, rule->type))
        return;
    watched_types[rule - heap_rules] = key_of_type(state->type.module, state->type.token);
    cameo_class_id id = type_lookup_class(s, &state->type);
    if (id.value && layout == UNCALIBRATED) {
        uintptr_t parent = cameo_get_class_id_info2(s, id).value.parent.value;
        bool matches = method_table_calibrate(id.value, parent, state->type.module.value);
        layout = matches ? CALIBRATED : MISMATCHED;
        heap_classes_set_usable(matches);
    }
    heap_class unused;
    state->is_learned = id.value && learn(s, id.value, &unused);
}

// False if there is nothing new to say.
static bool describe_mismatch(const heap_rule *rule, rule_state *state, char *note, size_t size)
{
    const char *effect = rule->is_essential ? "off" : "incomplete";
    if (layout == MISMATCHED) {
        layout = MISMATCH_NOTED;
        (void)snprintf(note, size,
                       "async stacks and routes are off: this runtime's classes are "
                       "not laid out as those of .NET 6 to 11");
        return true;
    }
    if (state->is_noted || !(state->missing || state->type.is_absent))
        return false;
    state->is_noted = true;
    if (state->missing)
        (void)snprintf(note, size, "%s are %s: this runtime's %s has no field %s", rule->feature,
                       effect, rule->type, state->missing);
    else if (rule->is_essential)
        (void)snprintf(note, size, "%s are off: this runtime has no %s", rule->feature, rule->type);
    if (rule->is_essential)
        heap_classes_set_usable(false);
    return state->missing || rule->is_essential;
}

static void stop_unless_readable(recording_writer *writer)
{
    uintptr_t word = (uintptr_t)&word, copy = 0;
    if (!heap_classes_are_usable() ||
        (memory_read_by_kernel(word, &copy, sizeof copy) && copy == word))
        return;
    pthread_mutex_lock(&lock);
    layout = MISMATCH_NOTED;
    heap_classes_set_usable(false);
    pthread_mutex_unlock(&lock);
    recording_write(
        writer,
        &(recording_note){
            .text = "async stacks and routes are off: the heap cannot be read safely, since the "
                    "process may not read /proc/self/mem, as after setcap or a change of user, and "
                    "has a seccomp filter"});
}

void heap_learn_tick(cameo_scope *s, recording_writer *writer)
{
    stop_unless_readable(writer);
    is_worker_woken = false;
    if (busy_ticks > 0)
        busy_ticks--;
    for (size_t i = 0; i < heap_rule_count; i++) {
        char note[512];
        pthread_mutex_lock(&lock);
        learn_named(s, &heap_rules[i], &rules[i]);
        bool has_note = describe_mismatch(&heap_rules[i], &rules[i], note, sizeof note);
        pthread_mutex_unlock(&lock);
        if (has_note)
            recording_write(writer, &(recording_note){.text = note});
    }
    heap_learn_queued(s);
}

bool heap_learn_lock(const heap_class *known)
{
    pthread_mutex_lock(&lock);
    heap_class now;
    if (!known->is_collectible || (!is_unloading && heap_classes_get(known->method_table, &now) &&
                                   now.serial == known->serial))
        return true;
    pthread_mutex_unlock(&lock);
    return false;
}

void heap_learn_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

uint32_t heap_learn_task_flags(void)
{
    return task_flags;
}

heap_learn_time heap_learn_now(void)
{
    return (heap_learn_time){last_serial, unloads};
}

bool heap_learn_was_loaded(const heap_class *known, heap_learn_time then)
{
    return !known->is_collectible || known->serial <= then.serial || then.unloads == unloads;
}

void heap_learn_on_unload(cameo_module_id module)
{
    pthread_mutex_lock(&lock);
    is_unloading = true;
    unloads++;
    modules_remove(module);
    heap_classes_remove(module.value);
    pthread_mutex_unlock(&lock);
}

void heap_learn_on_suspending(cameo_suspend_reason reason)
{
    if (reason == CAMEO_SUSPEND_FOR_APPDOMAIN_SHUTDOWN)
        is_ending_unload = true;
}

void heap_learn_on_resumed(void)
{
    if (atomic_exchange(&is_ending_unload, false))
        is_unloading = false;
}
