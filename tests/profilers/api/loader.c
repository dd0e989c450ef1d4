// The runtime, its domain, assemblies and modules; the environment; and the obsolete calls.
#include "check.h"

#include <unistd.h>

const topic loader_topic = {
    .name = "loader",
    .low = CAMEO_MONITOR_APPDOMAIN_LOADS | CAMEO_MONITOR_ASSEMBLY_LOADS |
           CAMEO_MONITOR_MODULE_LOADS | CAMEO_MONITOR_CLASS_LOADS | CAMEO_MONITOR_FUNCTION_UNLOADS |
           CAMEO_MONITOR_JIT_COMPILATION,
    .high = CAMEO_HIGH_IN_MEMORY_SYMBOLS_UPDATED | CAMEO_HIGH_ADD_ASSEMBLY_REFERENCES,
};

STEP(runtime)
{
    CHECK(cameo_get_runtime_information(s), v.type == CAMEO_CORE_CLR, v.major == published("major"),
          v.minor == 0, v.build == published("build"),
          strstr(v.version, GET(cameo_text_format(s, "%d.0.%d", v.major, v.build))) != NULL);
}

STEP(environment)
{
    CHECK(cameo_get_environment_variable(s, "FROM_PROGRAM"), IS(v, long_name(s, "value")));
    GIVES(cameo_get_environment_variable(s, "NOT_SET"), CAMEO_E_ENVVAR_NOT_FOUND);
    // Each length around that of the first buffer.
    for (int length = 250; length < 260; length++) {
        const char *text = GET(cameo_text_format(s, "%0*d", length, 7));
        MUST(cameo_set_environment_variable(s, "EDGE", text));
        CHECK(cameo_get_environment_variable(s, "EDGE"), IS(v, text));
    }
    DOES(cameo_set_environment_variable(s, "EDGE", NULL),
         cameo_failed(cameo_get_environment_variable(s, "EDGE").hr));
    MUST(cameo_set_environment_variable(s, "FROM_PROFILER", "grüß"));
}

STEP(module_on_disk)
{
    cameo_module_id module = module_of(s, CLASS("Copy"));
    const char *path = (const char *)published("path");
    cameo_module_info info = CHECK(cameo_get_module_info(s, module), IS(v.name, path),
                                   strlen(v.name) > 512, memcmp((void *)v.base, "MZ", 2) == 0);
    CHECK(cameo_get_module_info2(s, module), IS(v.name, path), v.base == info.base,
          EQ(v.assembly, info.assembly), v.flags & CAMEO_MODULE_DISK,
          !(v.flags & (CAMEO_MODULE_DYNAMIC | CAMEO_MODULE_COLLECTIBLE)));
    cameo_app_domain_id domain =
        CHECK(cameo_get_assembly_info(s, info.assembly), IS(v.name, "Api"), EQ(v.module, module))
            .app_domain;
    CHECK(cameo_get_app_domain_info(s, domain), IS(v.name, "clrhost"),
          v.process == (uintptr_t)getpid());
    CHECK(cameo_get_app_domains_containing_module(s, module), ONLY(v, domain));
    CHECK(cameo_get_in_memory_symbols_length(s, module), v == 0);
    event("domain", "%zx", domain.value);
}

STEP(dynamic_modules)
{
    cameo_module_id module = module_of(s, CLASS("Dynamic"));
    cameo_module_info2 info =
        CHECK(cameo_get_module_info2(s, module), v.flags & CAMEO_MODULE_DYNAMIC, v.base == 0);
    CHECK(cameo_get_assembly_info(s, info.assembly), IS(v.name, long_name(s, "Dynamic")));
    CHECK(cameo_enum_modules(s), v.count > 70, HAS(v, module), HAS(v, module_of(s, CLASS("Copy"))));
}

STEP(module_in_memory)
{
    cameo_module_id module = module_of(s, CLASS("Copy"));
    cameo_module_info2 info =
        CHECK(cameo_get_module_info2(s, module), IS(v.name, "Api.dll"),
              v.flags & CAMEO_MODULE_COLLECTIBLE, !(v.flags & CAMEO_MODULE_DISK));
    event("in_memory", "%zx %zx", module.value, info.assembly.value);

    const uint8_t *symbols = (const uint8_t *)published("symbols");
    uint32_t size =
        CHECK(cameo_get_in_memory_symbols_length(s, module), v == published("symbols size"));
    uint8_t part[100];
    CHECK(cameo_read_in_memory_symbols(s, module, 7, part, 100), v == 100,
          memcmp(part, symbols + 7, 100) == 0);
    CHECK(cameo_read_in_memory_symbols(s, module, size - 9, part, 100), v == 9,
          memcmp(part, symbols + size - 9, 9) == 0);
}

STEP(obsolete)
{
    REFUSES(cameo_set_function_rejit(s, FUNCTION("Sample.Add")));
    REFUSES(cameo_get_inproc_inspection_interface(s));
    REFUSES(cameo_get_inproc_inspection_this_thread(s));
    REFUSES(cameo_begin_inproc_debugging(s, true));
    REFUSES(cameo_end_inproc_debugging(s, 0));
    cameo_context_id context =
        GET(cameo_get_thread_context(s, GET(cameo_get_current_thread_id(s))));
    REFUSES(cameo_get_context_static_address(s, CLASS("Sample"), FIELD("Sample.Shared"), context));
}
