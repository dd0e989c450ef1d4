// A library that allocates as it is loaded, and frees part of that as it is unloaded.
#include <stdlib.h>

static void *volatile kept, *volatile given_back;

__attribute__((constructor)) static void load_plugin(void)
{
    kept = malloc(3 << 20);
    given_back = malloc(5 << 20);
}

__attribute__((destructor)) static void unload_plugin(void)
{
    free(given_back);
}
