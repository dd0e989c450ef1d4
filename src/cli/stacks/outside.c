// Reads each thread's name, state and place in the kernel.
#include "cli/stacks/outside.h"

#include "cli/process/proc.h"
#include "cli/process/process.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/text_pool.h"

#include <stdlib.h>
#include <string.h>

static const char *read_line(const stacks_view *v, int id, const char *file)
{
    size_t size = 0;
    char *line = cli_proc_read(id, file, &size);
    size -= size && line[size - 1] == '\n';
    const char *text = text_format(v->p->text, "%.*s", (int)size, line ? line : "");
    free(line);
    return text;
}

// NULL if it is gone. The kernel escapes a line break in the name.
static const char *read_state(int id)
{
    static const char key[] = "\nState:\t";
    char *status = cli_proc_read(id, "status", NULL);
    const char *line = status ? strstr(status, key) : NULL;
    int letter = line ? line[strlen(key)] : 'X';
    free(status);
    return letter == 'R'                    ? STACKS_RUNNING
           : letter == 'T' || letter == 't' ? "stopped"
           : letter == 'X' || letter == 'Z' ? NULL
                                            : STACKS_WAITING;
}

void stacks_add_from_outside(stacks_view *v)
{
    index_map known = {0};
    for (uint32_t i = 0; i < v->thread_count; i++)
        map_set(&known, v->threads[i].id, i);
    size_t count = 0;
    int *ids = cli_proc_list(cli_proc_path_of(v->pid, "task").text, &count);
    v->threads = memory_resize(v->threads, v->thread_count + count + 1, sizeof *v->threads);
    for (size_t i = 0; i < count; i++) {
        stacks_thread t = {.id = (uint32_t)cli_process_inner_id(ids[i]),
                           .name = read_line(v, ids[i], "comm"),
                           .state = read_state(ids[i]),
                           .kernel = read_line(v, ids[i], "wchan"),
                           .route = "",
                           .type = ""};
        t.kernel = strcmp(t.kernel, "0") == 0 ? "" : t.kernel;
        if (t.id && t.state && map_get(&known, t.id) == MAP_ABSENT &&
            !stacks_is_agent_thread(t.name))
            v->threads[v->thread_count++] = t;
    }
    free(ids);
    map_free(&known);
}
