// Recognises the runtime's stubs by their instructions: it announces few of them, and no call names
// them. Calls memory.h only.
#ifndef CAMEO_AGENT_CODE_STUBS_H
#define CAMEO_AGENT_CODE_STUBS_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    STUB_NONE,
    STUB_CALL,
    STUB_CALL_COUNTING,
    STUB_INTERFACE,
    STUB_VIRTUAL,
    STUB_DELEGATE,
    STUB_UNBOXING,
    STUB_LOOKUP,
    STUB_WRITE_BARRIER,
    STUB_OTHER,
    STUB_HOOK,
    STUB_RELOADED_LIBRARY, // no stub, but recorded as one: code of an ambiguous library
    STUB_KIND_COUNT
} stub_kind;

/// The kind of stub that holds `address`.
stub_kind stub_at(uintptr_t address);

/// "[call stub]" and so on.
const char *stub_name(stub_kind kind);

typedef struct {
    stub_kind kind;
    uint8_t size;       // of the whole stub, at most
    const char *begins; // bytes in hex, without spaces; a dot stands for any digit
} stub_pattern;

/// One file for each CPU has these. The first that matches wins, as one stub may end the way that
/// another begins. The last is of STUB_NONE.
extern const stub_pattern stub_patterns[];

#endif
