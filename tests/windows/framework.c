// Stands in for .NET Framework, which cannot be run here: `framework N` loads the profiler that the
// COR_ variables name, and offers it ICorProfilerInfoN and no later one. It uses COM's own
// declarations and none of the kit's. A slot that the interface lacks is null, and so crashes.
#include <objbase.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    INITIALIZE = 3,
    SHUTDOWN = 4,
    GET_EVENT_MASK = 6,
    SET_EVENT_MASK = 16,
    GET_EVENT_MASK2 = 81,
    FIRST_VERSION = 3,
};

static const struct {
    const wchar_t *iid;
    int slots;
} infos[] = {
    {L"{B555ED4F-452A-4E54-8B39-B5360BAD32A0}", 71}, // 4.0
    {L"{0D8FDCAA-6257-47BF-B1BF-94DAC88466EE}", 81}, // 4.5
    {L"{07602928-CE38-4B83-81E7-74ADAF781214}", 83}, // 4.5.2
    {L"{F30A070D-BFFB-46A7-B1D8-8781EF7B698A}", 84}, // 4.6
    {L"{9AEECC0D-63E0-4187-8C00-E312F503F663}", 87}, // 4.6.1
};

static int newest;
static DWORD mask;

static GUID guid(const wchar_t *text)
{
    GUID parsed = {0};
    IIDFromString(text, &parsed);
    return parsed;
}

static HRESULT query_interface(void *self, const GUID *iid, void **out)
{
    *out = NULL;
    for (int i = 0; i <= newest; i++) {
        GUID offered = guid(infos[i].iid);
        *out = IsEqualGUID(iid, &offered) ? self : *out;
    }
    return *out ? S_OK : E_NOINTERFACE;
}

static HRESULT get_event_mask(void *self, DWORD *low)
{
    (void)self;
    *low = mask;
    return S_OK;
}

static HRESULT get_event_mask2(void *self, DWORD *low, DWORD *high)
{
    *high = 0;
    return get_event_mask(self, low);
}

static HRESULT set_event_mask(void *self, DWORD low)
{
    (void)self;
    mask = low;
    return S_OK;
}

static void *create_profiler(void)
{
    HRESULT(*entry)
    (const GUID *, const GUID *, IClassFactory **) = (void *)GetProcAddress(
        LoadLibraryW(_wgetenv(L"COR_PROFILER_PATH_64")), "DllGetClassObject");
    GUID clsid = guid(_wgetenv(L"COR_PROFILER"));
    GUID callback2 = guid(L"{8A8CC829-CCF2-49FE-BBAE-0F022228071A}");
    IClassFactory *factory = NULL;
    void *profiler = NULL;
    if (entry && SUCCEEDED(entry(&clsid, &IID_IClassFactory, &factory)))
        factory->lpVtbl->CreateInstance(factory, NULL, &callback2, &profiler);
    return profiler;
}

int main(int argc, char **argv)
{
    void *profiler = argc == 2 && getenv("COR_ENABLE_PROFILING") ? create_profiler() : NULL;
    if (!profiler)
        return 1;
    newest = (int)strtol(argv[1], NULL, 10) - FIRST_VERSION;
    static void *vtable[256] = {
        query_interface, [GET_EVENT_MASK] = get_event_mask, [SET_EVENT_MASK] = set_event_mask};
    if (infos[newest].slots > GET_EVENT_MASK2)
        vtable[GET_EVENT_MASK2] = get_event_mask2;
    void **info = vtable;

    HRESULT (**callbacks)(void *, void *) = *(HRESULT(***)(void *, void *))profiler;
    HRESULT hr = callbacks[INITIALIZE](profiler, (void *)&info);
    printf("status %lx mask %lx\n", hr, mask);
    fflush(stdout);
    return SUCCEEDED(hr) && FAILED(callbacks[SHUTDOWN](profiler, NULL));
}
