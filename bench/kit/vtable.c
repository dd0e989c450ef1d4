// The least that a profiler can be: a vtable filled in by hand, with no kit. It prints what the
// walk-through's profiler does; or, loaded by a GUID that starts 00000001, counts transitions.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef void (*method)(void);
typedef struct object {
    method *vtable;
} object;
typedef struct guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
} guid;

#define NO_INTERFACE 0x80004002u
#define FAILED 0x80004005u
#define CALLBACK2 0x8a8cc829u

enum {
    MONITOR_ASSEMBLY_LOADS = 0x8,
    MONITOR_CODE_TRANSITIONS = 0x800,
    CALLBACK2_SLOTS = 80,
    NAME_CAPACITY = 256,
};

static object *info;
static bool counts_transitions;
static unsigned long transitions;

static uint32_t ignore(void)
{
    return 0;
}

static uint32_t query_interface(object *self, const guid *iid, object **out)
{
    *out = iid->first == CALLBACK2 ? self : NULL;
    return *out ? 0 : NO_INTERFACE;
}

static uint32_t initialize(object *self, object *unknown)
{
    typedef uint32_t query(object *, const guid *, object **);
    typedef uint32_t set_event_mask(object *, uint32_t);
    static const guid info5 = {
        0x07602928, 0xce38, 0x4b83, {0x81, 0xe7, 0x74, 0xad, 0xaf, 0x78, 0x12, 0x14}};
    if (((query *)unknown->vtable[0])(unknown, &info5, &info) != 0)
        return NO_INTERFACE;
    printf("Initialize: ICorProfilerInfo5\n");
    fflush(stdout);
    uint32_t mask = counts_transitions ? MONITOR_CODE_TRANSITIONS : MONITOR_ASSEMBLY_LOADS;
    return ((set_event_mask *)info->vtable[16])(info, mask);
}

static uint32_t shutdown(object *self)
{
    if (counts_transitions)
        printf("counted %lu\n", transitions);
    else
        printf("Shutdown\n");
    fflush(stdout);
    return 0;
}

static uint32_t assembly_load_finished(object *self, uintptr_t assembly, int32_t status)
{
    typedef uint32_t get_assembly_info(object *, uintptr_t, uint32_t, uint32_t *, uint16_t *,
                                       void *, void *);
    uint16_t name[NAME_CAPACITY];
    uint32_t length;
    if (status < 0 || ((get_assembly_info *)info->vtable[26])(info, assembly, NAME_CAPACITY,
                                                              &length, name, NULL, NULL) != 0)
        return FAILED;
    printf("AssemblyLoadFinished: ");
    for (const uint16_t *unit = name; *unit; unit++)
        putchar(*unit < 0x80 ? *unit : '?');
    putchar('\n');
    fflush(stdout);
    return 0;
}

static uint32_t transition(object *self, uintptr_t function, int reason)
{
    transitions++;
    return 0;
}

static uint32_t create_instance(object *factory, object *outer, const guid *iid, object **out)
{
    static method vtable[CALLBACK2_SLOTS] = {
        [0] = (method)query_interface,         [3] = (method)initialize,  [4] = (method)shutdown,
        [10] = (method)assembly_load_finished, [40] = (method)transition, [41] = (method)transition,
    };
    static object profiler = {vtable};
    for (int slot = 0; slot < CALLBACK2_SLOTS; slot++)
        vtable[slot] = vtable[slot] ? vtable[slot] : (method)ignore;
    *out = &profiler;
    return 0;
}

__attribute__((visibility("default"))) uint32_t DllGetClassObject(const guid *clsid,
                                                                  const guid *iid, object **out);

uint32_t DllGetClassObject(const guid *clsid, const guid *iid, object **out)
{
    static method vtable[] = {(method)ignore, (method)ignore, (method)ignore,
                              (method)create_instance, (method)ignore};
    static object factory = {vtable};
    counts_transitions = clsid->first == 1;
    *out = &factory;
    return 0;
}
