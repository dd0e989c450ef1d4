// The headers and the build agree on the version.
#include "unit.h"

#include <cameo.h>
#include <stdio.h>

static void the_headers_have_the_version_of_the_project(void **state)
{
    char version[40];
    snprintf(version, sizeof version, "%d.%d.%d", CAMEO_VERSION_MAJOR, CAMEO_VERSION_MINOR,
             CAMEO_VERSION_PATCH);
    assert_string_equal(version, PROJECT_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_headers_have_the_version_of_the_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
