// Sets and clears the runtime's profiling variables in a list of changes to an environment.
#include "cli/load/environment.h"

#include "cli/base/message.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>

// The runtime takes the first of these that its CPU has and that is set, with no fallback.
static const char *const variants[] = {"_ARM64", "_ARM32", "_64", "_32", ""};
enum {
    VARIANT_COUNT = sizeof variants / sizeof *variants
};

static bool applies_to(const char *variant, cli_cpu cpu)
{
    bool is_wide = cpu != CLI_CPU_X86 && cpu != CLI_CPU_ARM32;
    return !*variant || strcmp(variant, is_wide ? "_64" : "_32") == 0 ||
           (cpu == CLI_CPU_ARM64 && strcmp(variant, "_ARM64") == 0) ||
           (cpu == CLI_CPU_ARM32 && strcmp(variant, "_ARM32") == 0);
}

/// The index of the change to the variable that `entry` names, or `count`.
static size_t find_change(const cli_environment *environment, const char *entry)
{
    size_t length = strcspn(entry, "="), i = 0;
    while (i < environment->count && (strcspn(environment->changes[i], "=") != length ||
                                      strncmp(environment->changes[i], entry, length) != 0))
        i++;
    return i;
}

void cli_environment_put(cli_environment *environment, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *change = str_keep(str_vformat(format, values));
    va_end(values);

    size_t index = find_change(environment, change);
    if (index == environment->count)
        APPEND(environment->changes, environment->count, NULL);
    environment->changes[index] = change;
}

char **cli_environment_apply(const cli_environment *environment, char *const *base)
{
    size_t count = 0;
    while (base[count])
        count++;
    char **result = (char **)memory_new(count + environment->count + 1, sizeof *result);
    count = 0;
    for (; *base; base++)
        if (find_change(environment, *base) == environment->count)
            result[count++] = *base;
    for (size_t i = 0; i < environment->count; i++)
        if (strchr(environment->changes[i], '='))
            result[count++] = environment->changes[i];
    return result;
}

void cli_environment_free(cli_environment *environment)
{
    free((void *)environment->changes);
    *environment = (cli_environment){0};
}

void cli_environment_select(cli_environment *environment, const char *prefix,
                            const cli_profiler *profiler)
{
    cli_environment_put(environment, "%s_ENABLE_PROFILING=1", prefix);
    cli_environment_put(environment, "%s_PROFILER=%s", prefix, profiler->guid.text);
    for (size_t i = VARIANT_COUNT; i-- > 0;)
        if (applies_to(variants[i], profiler->binary.cpu))
            cli_environment_put(environment, "%s_PROFILER_PATH%s=%s", prefix, variants[i],
                                profiler->path);
}

void cli_environment_clear_selection(cli_environment *environment)
{
    // .NET 11 also reads these under the prefix DOTNET.
    static const char *const prefixes[] = {"CORECLR", "DOTNET"};
    for (size_t p = 0; p < sizeof prefixes / sizeof *prefixes; p++) {
        cli_environment_put(environment, "%s_ENABLE_PROFILING", prefixes[p]);
        cli_environment_put(environment, "%s_PROFILER", prefixes[p]);
        for (size_t i = 0; i < VARIANT_COUNT; i++)
            cli_environment_put(environment, "%s_PROFILER_PATH%s", prefixes[p], variants[i]);
    }
}

static bool is_set_to_zero(const char *value)
{
    return value && *value && value[strspn(value, "0")] == '\0';
}

/// The entries of `list` that name another profiler than `guid`, each with its closing ';'.
static const char *other_entries(const char *list, const char *guid)
{
    char *copy = str_permanent("%s", list), *rest = NULL;
    char *others = str_copy("");
    for (char *entry = strtok_r(copy, ";", &rest); entry; entry = strtok_r(NULL, ";", &rest))
        if (!strstr(entry, guid))
            str_join(&others, entry, ";");
    return str_keep(others);
}

bool cli_environment_add_notified(cli_environment *environment, const cli_profiler *profiler)
{
    if (strpbrk(profiler->path, "=;")) {
        return cli_fail("move the library to a path with no '=' and no ';'",
                        "the runtime's list of notification profilers cannot hold the path %s",
                        profiler->path);
    }
    const char *enabled = getenv("CORECLR_ENABLE_NOTIFICATION_PROFILERS");
    const char *suffix = "", *list = NULL;
    for (size_t i = 0; i < VARIANT_COUNT && !list; i++) {
        const char *name = str_permanent("CORECLR_NOTIFICATION_PROFILERS%s", variants[i]);
        if (applies_to(variants[i], profiler->binary.cpu) && (list = getenv(name)))
            suffix = variants[i];
    }
    // A list that was switched off stays off.
    bool keeps_list = list && enabled && *enabled && !is_set_to_zero(enabled);
    const char *others = other_entries(keeps_list ? list : "", profiler->guid.text);
    cli_environment_put(environment, "CORECLR_ENABLE_NOTIFICATION_PROFILERS=1");
    // .NET 9 and 10 ignore an entry that lacks its closing ';'.
    cli_environment_put(environment, "CORECLR_NOTIFICATION_PROFILERS%s=%s%s=%s;", suffix, others,
                        profiler->path, profiler->guid.text);
    return true;
}

static const char *variable_of(const cli_process *process, const char *name)
{
    return process ? cli_process_variable(process, name) : getenv(name);
}

const char *cli_environment_find_disabling(const cli_process *process, const char *part)
{
    const char *const parts[] = {"", part};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        const char *name = str_permanent("DOTNET_EnableDiagnostics%s", parts[i]);
        if (!variable_of(process, name))
            name = str_permanent("COMPlus_EnableDiagnostics%s", parts[i]);
        if (is_set_to_zero(variable_of(process, name)))
            return name;
    }
    return NULL;
}
