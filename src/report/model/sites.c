// Ranks functions by how surely they are the program's own, and finds each stack's best.
#include "report/model/sites.h"

#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENDPOINT_DEPTH = 8 // frames between ASP.NET Core's and the endpoint that it calls
};

typedef enum {
    NOT_MANAGED,
    IN_DOTNET,
    IN_PROGRAM, // or in a package that it uses
    IN_SOURCE
} origin;

bool sites_is_own(const profile_function *function)
{
    static const char *const dotnet[] = {"System.", "Microsoft.", "Interop", "IL_STUB_", NULL};
    return function->kind == PROFILE_MANAGED && !str_starts_with_any(function->name, dotnet);
}

static origin origin_of(const profile_function *function)
{
    if (sites_is_own(function))
        return *function->file ? IN_SOURCE : IN_PROGRAM;
    return function->kind == PROFILE_MANAGED ? IN_DOTNET : NOT_MANAGED;
}

uint32_t *sites_by_stack(const profile *p)
{
    uint8_t *origins = memory_new(p->function_count, 1);
    for (size_t i = 0; i < p->function_count; i++)
        origins[i] = (uint8_t)origin_of(&p->functions[i]);
    uint32_t *sites = memory_new(p->stack_count, sizeof *sites);
    for (uint32_t i = 1; i < p->stack_count; i++) {
        uint32_t above = sites[p->stacks[i].parent];
        uint8_t to_reach = above ? origins[profile_leaf(p, above)] : IN_DOTNET;
        sites[i] = origins[profile_leaf(p, i)] >= to_reach ? i : above;
    }
    free(origins);
    return sites;
}

// As in `Task.Run(() => Query(sql))`, whose line says no more than that of Query.
static bool is_lambda_beside(const profile *p, uint32_t caller, uint32_t site)
{
    const profile_function *function = &p->functions[profile_leaf(p, caller)];
    return *function->file && function->file == p->functions[profile_leaf(p, site)].file &&
           strstr(function->raw_name, ">b__") && !str_ends_with(function->raw_name, ".MoveNext()");
}

// Middleware calls every endpoint, so its line says nothing of one.
static bool is_endpoint(const profile *p, uint32_t site, uint32_t above)
{
    static const char *const dispatchers[] = {"Microsoft.AspNetCore.", "lambda_method", NULL};
    for (uint32_t i = p->stacks[site].parent, n = 0; i != above && n < MAX_ENDPOINT_DEPTH;
         i = p->stacks[i].parent, n++)
        if (str_starts_with_any(p->functions[profile_leaf(p, i)].name, dispatchers))
            return true;
    return false;
}

uint32_t *sites_callers(const profile *p, const uint32_t *sites)
{
    uint32_t *callers = memory_new(p->stack_count, sizeof *callers);
    for (uint32_t i = 1; i < p->stack_count; i++) {
        uint32_t above = sites[p->stacks[i].parent];
        if (sites[i] != i || !above || is_endpoint(p, i, above))
            continue;
        if (profile_leaf(p, above) == profile_leaf(p, i) ||
            (callers[above] && is_lambda_beside(p, above, i)))
            callers[i] = callers[above];
        else if (sites_is_own(&p->functions[profile_leaf(p, above)]))
            callers[i] = above;
    }
    return callers;
}
