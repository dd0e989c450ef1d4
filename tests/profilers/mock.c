// Prints how it was started, and then succeeds or fails as MOCK_ACTION, or its client data, says.
#include <cameo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool equals(cameo_bytes action, const char *word)
{
    return action.size == strlen(word) && memcmp(action.data, word, action.size) == 0;
}

static cameo_hr perform(cameo_bytes action)
{
    fflush(stdout);
    if (equals(action, "hang"))
        for (;;)
            sleep(60);
    if (equals(action, "decline"))
        return CAMEO_E_PROFILER_CANCEL_ACTIVATION;
    if (equals(action, "unattachable"))
        return CAMEO_E_NOTIMPL;
    return equals(action, "fail") ? CAMEO_E_ACCESSDENIED : CAMEO_OK;
}

static cameo_hr on_initialize(cameo_scope *s)
{
    (void)s;
    const char *action = getenv("MOCK_ACTION");
    printf("mock Initialize %d\n", getpid());
    return perform((cameo_bytes){(const uint8_t *)action, action ? strlen(action) : 0});
}

static cameo_hr on_attach(cameo_scope *s, cameo_bytes data)
{
    (void)s;
    printf("mock InitializeForAttach [");
    for (size_t i = 0; i < data.size; i++)
        printf("%02x", data.data[i]);
    puts("]");
    return perform(data);
}

static cameo_hr on_choosing_slot(cameo_scope *s, bool *notification_only)
{
    (void)s;
    *notification_only = getenv("MOCK_NOTIFICATION_ONLY") != NULL;
    return CAMEO_OK;
}

CAMEO_PROFILER("0bed1e27-3c41-4f0a-9d55-7a6b8c9d0e1f", .initialize = on_initialize,
               .initialize_for_attach = on_attach, .load_as_notification_only = on_choosing_slot);
