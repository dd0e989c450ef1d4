// What the topics of the API test share: checks, and values that the program under test publishes.
//
// Everything is reported as lines on standard output, which tests/runtime/api reads. A check is
// credited to the call that it is written around. If that call answers E_NOTIMPL, NOTSUPPORTED or
// RUNTIME_TOO_OLD, the answer is reported instead, and the reader decides whether it is exempt.
#ifndef API_CHECK_H
#define API_CHECK_H

#include <cameo.h>
#include <cameo/raw.h>
#include <string.h>

// A process runs one topic: an event mask, and what it changes in the profiler of log.c.
typedef struct topic {
    const char *name;
    uint32_t low, high;
    void (*start)(cameo_scope *s);
    void (*set_callbacks)(cameo_profiler *profiler);
} topic;

extern const topic loader_topic, threads_topic, code_topic, rewrite_topic, gc_topic, events_topic;
extern const topic hooks1_topic, hooks2_topic, hooks3_topic, hooks_with_info_topic;
extern const cameo_profiler logging_profiler;

// A function that the program has run inside a callback, or on a native thread.
#define STEP(name)                                 \
    CAMEO_EXPORT void step_##name(cameo_scope *s); \
    void step_##name(cameo_scope *s)

// A call with a result: each condition must hold of its value `v`, which is also what this gives.
#define CHECK(call, ...)                        \
    __extension__({                             \
        __auto_type checked = (call);           \
        __auto_type v = checked.value;          \
        REPORT(#call, checked.hr, __VA_ARGS__); \
        v;                                      \
    })

// A call with a bare status: each condition must hold after it.
#define DOES(call, ...)                   \
    __extension__({                       \
        cameo_hr done = (call);           \
        REPORT(#call, done, __VA_ARGS__); \
    })

// Conditions that show the effect of an earlier call.
#define SHOWS(name, ...) REPORT(name, CAMEO_OK, __VA_ARGS__)

// These must succeed, or give this very status. They earn no credit.
#define MUST(call) require(#call, (call), WHERE)
#define GET(call) GET_AS(call, JOIN(got, __COUNTER__))
#define GIVES(call, status) compare(#call, STATUS_OF(call), status, WHERE)

// A call that has nothing to show but its refusal.
#define REFUSES(call) report(#call, STATUS_OF(call), &(bool){false}, 1, WHERE)

#define EQ(a, b) ((a).value == (b).value)
#define IS(text, expected) (strcmp(text, expected) == 0)
#define ONLY(list, id) ((list).count == 1 && EQ((list).items[0], id))
#define HAS(list, id) ANY(list, EQ(it, id))
#define ANY(list, condition)                                       \
    __extension__({                                                \
        __auto_type searched = (list);                             \
        bool found = false;                                        \
        for (size_t at = 0; at < searched.count && !found; at++) { \
            __auto_type it = searched.items[at];                   \
            found = (condition);                                   \
        }                                                          \
        found;                                                     \
    })
#define BYTES(...) ((cameo_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define NO_BYTES ((cameo_bytes){0})
#define NIL ((cameo_token){0})

// A value that the program has published, or zero. Probe.Describe publishes a type's and its
// members' tokens under their names, and their handles, which are the profiler's ids, under "&" and
// their names.
uintptr_t published(const char *name);
#define PUBLISHED(type, name) ((cameo_##type){published(name)})
#define TOKEN(name) PUBLISHED(token, name)
#define TYPE(name) PUBLISHED(type_def, name)
#define METHOD(name) PUBLISHED(method_def, name)
#define FIELD(name) PUBLISHED(field_def, name)
#define CLASS(name) PUBLISHED(class_id, "&" name)
#define FUNCTION(name) PUBLISHED(function_id, "&" name)
#define OBJECT(name) PUBLISHED(object_id, name)

// The generated class Wide has this many of each kind of member: more than a first buffer holds.
enum {
    MANY = 200,
    MANY_TYPE_ARGS = 70,
    MANY_PARAMS = 140
};

// `prefix`, and then more letters than a first buffer holds.
const char *long_name(cameo_scope *s, const char *prefix);

bool same_bytes(cameo_bytes a, cameo_bytes b);
bool holds_bytes(cameo_bytes whole, const void *part, size_t size);
cameo_module_id module_of(cameo_scope *s, cameo_class_id class_id);
const char *name_of(cameo_scope *s, cameo_module_id module, cameo_token token);
const char *function_name(cameo_scope *s, cameo_function_id function);

// Gives a method a body of fewer than 64 bytes, with no locals.
cameo_bytes tiny_body(cameo_scope *s, cameo_bytes code);
void set_body(cameo_scope *s, cameo_module_id module, cameo_method_def method, cameo_bytes code);
#define LITTLE_ENDIAN_32(n) (n) & 0xFF, (n) >> 8 & 0xFF, (n) >> 16 & 0xFF, (n) >> 24 & 0xFF

// Reports that a callback was raised, for the sequences of tests/runtime/api/sequences.py.
CAMEO_PRINTF(2, 3) cameo_hr event(const char *name, const char *format, ...);

void report(const char *call, cameo_hr hr, const bool *conditions, size_t count, const char *where);
void require(const char *call, cameo_hr hr, const char *where);
void compare(const char *call, cameo_hr hr, cameo_hr expected, const char *where);

#define REPORT(call, hr, ...)                                          \
    __extension__({                                                    \
        if (cameo_failed(hr)) {                                        \
            report(call, hr, NULL, 0, WHERE);                          \
        } else {                                                       \
            bool held[] = {__VA_ARGS__};                               \
            report(call, hr, held, sizeof held / sizeof *held, WHERE); \
        }                                                              \
    })
#define GET_AS(call, got)              \
    __extension__({                    \
        __auto_type got = (call);      \
        require(#call, got.hr, WHERE); \
        got.value;                     \
    })
// A result starts with its status.
#define STATUS_OF(call)              \
    __extension__({                  \
        __auto_type answer = (call); \
        *(const cameo_hr *)&answer;  \
    })
#define WHERE __FILE__ ":" QUOTE(__LINE__)
#define QUOTE(text) QUOTE_EXPANDED(text)
#define QUOTE_EXPANDED(text) #text
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b

#endif
