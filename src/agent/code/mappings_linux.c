// Reads /proc/self/maps.
#include "agent/code/mappings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void mappings_visit(void (*visit)(const mapping *m, void *context), void *context)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return;
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, maps) > 0) {
        char *rest = NULL;
        mapping m = {.start = strtoull(line, &rest, 16)};
        m.end = strtoull(rest + 1, &rest, 16);
        if (strlen(rest) < 5 || rest[1] != 'r')
            continue;
        m.writable = rest[2] == 'w';
        m.executable = rest[3] == 'x';
        m.may_hold_image = rest[4] == 'p' && !strstr(rest, " /dev/");
        m.may_hold_jitted = m.executable && (!strpbrk(rest, "/[") || strstr(rest, "doublemapper"));
        m.is_anonymous_data = strncmp(rest, " rw-p", 5) == 0 && !strchr(rest, '/');
        m.is_shared = rest[4] == 's';
        visit(&m, context);
    }
    free(line);
    (void)fclose(maps);
}
