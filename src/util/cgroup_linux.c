// Finds a control group's folder from /proc, and reads its files and those of the groups above it.
#include "util/cgroup.h"

#include "util/kernel_file.h"
#include "util/prefix.h"

#include <stdio.h>
#include <stdlib.h>

#define NO_LIMIT (UINT64_C(1) << 62) // version 1 shows none as nearly 2^63

static bool is_listed(const char *list, const char *name)
{
    for (size_t length; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, ",");
        if (length == strlen(name) && str_starts_with(list, name))
            return true;
    }
    return false;
}

// Each line is ID:CONTROLLERS:PATH. Version 2's names none, and has those that no other line has.
static bool find_group(FILE *groups, const char *controller, cgroup *group)
{
    char *line = NULL;
    size_t room = 0;
    while (!group->is_version_1 && getline(&line, &room, groups) > 0) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *path = strsep(&rest, "\n");
        if (!path || (*controllers && !is_listed(controllers, controller)))
            continue;
        group->is_version_1 = *controllers;
        (void)snprintf(group->path, sizeof group->path, "%s",
                       strlen(path) < sizeof group->path ? path : "");
    }
    free(line);
    return group->path[0] == '/';
}

// Blanks and backslashes are written as \040.
static const char *unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to++ = (char)((from[1] & 7) << 6 | (from[2] & 7) << 3 | (from[3] & 7));
            from += 3;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    return text;
}

// A line is ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS, and ROOT is the group that
// is at the mount point. A path through ".." leads out of the reader's namespace.
static cgroup locate_in_mount(char *line, const cgroup *group, const char *controller)
{
    cgroup found = {.is_version_1 = group->is_version_1};
    char *type = strstr(line, group->is_version_1 ? " - cgroup " : " - cgroup2 ");
    if (!type || (group->is_version_1 && !is_listed(strrchr(type, ' ') + 1, controller)))
        return found;
    char *fields[5];
    for (size_t i = 0; i < 5; i++)
        fields[i] = strsep(&line, " ");
    if (!line)
        return found;
    const char *root = unescape(fields[3]), *mount_point = unescape(fields[4]);
    if (!str_starts_with(group->path, root))
        return found;
    const char *below = group->path + (strcmp(root, "/") == 0 ? 0 : strlen(root));
    if (strcmp(below, "/") == 0)
        below = "";
    found.mount_length = strlen(mount_point);
    if ((*below == '/' || !*below) && !str_starts_with(below, "/..") &&
        found.mount_length + strlen(below) < sizeof found.path)
        memcpy(stpcpy(found.path, mount_point), below, strlen(below) + 1);
    return found;
}

static size_t visible_length(const cgroup *group)
{
    return group->path[0] ? strlen(group->path) - group->mount_length : 0;
}

// Takes the mount that shows the most groups above; of equal ones the last, which hides the rest.
static cgroup locate(FILE *mounts, const cgroup *group, const char *controller)
{
    cgroup best = {0};
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, mounts) > 0) {
        line[strcspn(line, "\n")] = '\0';
        cgroup found = locate_in_mount(line, group, controller);
        if (found.path[0] && visible_length(&found) >= visible_length(&best))
            best = found;
    }
    free(line);
    return best;
}

cgroup cgroup_find_in(const char *groups_path, const char *mounts_path, const char *controller)
{
    cgroup group = {0}, found = {0};
    FILE *groups = fopen(groups_path, "re");
    if (!groups)
        return found;
    bool is_member = find_group(groups, controller, &group);
    (void)fclose(groups);
    FILE *mounts = is_member ? fopen(mounts_path, "re") : NULL;
    if (mounts) {
        found = locate(mounts, &group, controller);
        (void)fclose(mounts);
    }
    return found;
}

cgroup cgroup_find(const char *controller)
{
    return cgroup_find_in("/proc/self/cgroup", "/proc/self/mountinfo", controller);
}

/// The group itself or one above it, and the file of it that was read last.
typedef struct {
    const cgroup *group;
    size_t length; // of its path; 0 past the highest
    char text[4096];
} level;

static void go_up(level *at)
{
    if (at->length <= at->group->mount_length)
        at->length = 0;
    while (at->length > 0 && at->group->path[--at->length] != '/')
        continue;
}

static bool read_number(level *at, const char *file, const char *key, uint64_t *number)
{
    char path[sizeof at->group->path + 32];
    (void)snprintf(path, sizeof path, "%.*s/%s", (int)at->length, at->group->path, file);
    return kernel_file_read(path, at->text, sizeof at->text) &&
           kernel_file_number(at->text, key, number);
}

// 0 if there is none, which version 1 writes as -1, and version 2 as "max PERIOD".
static uint64_t read_millicores(level *at)
{
    uint64_t quota = 0, period = 0;
    if (at->group->is_version_1) {
        if (read_number(at, "cpu.cfs_quota_us", "", &quota))
            read_number(at, "cpu.cfs_period_us", "", &period);
    } else if (read_number(at, "cpu.max", "", &quota)) {
        kernel_file_number(at->text + strcspn(at->text, " "), "", &period);
    }
    return period ? quota * 1000 / period : 0;
}

bool cgroup_read_cpu(const cgroup *group, cgroup_cpu *cpu)
{
    *cpu = (cgroup_cpu){0};
    for (level at = {.group = group, .length = strlen(group->path)}; at.length; go_up(&at)) {
        uint64_t millicores = read_millicores(&at);
        if (!millicores || (cpu->millicores && millicores >= cpu->millicores))
            continue;
        cpu->millicores = millicores;
        cpu->has_totals = read_number(&at, "cpu.stat", "nr_periods", &cpu->periods) &&
                          kernel_file_number(at.text, "nr_throttled", &cpu->throttled_periods);
    }
    return cpu->millicores != 0;
}

// Version 1 also gives the lowest limit above, which counts where that group is out of sight.
static uint64_t read_memory_limit(level *at)
{
    uint64_t limit = NO_LIMIT;
    if (!at->group->is_version_1)
        read_number(at, "memory.max", "", &limit);
    else if (at->length > at->group->mount_length ||
             !read_number(at, "memory.stat", "hierarchical_memory_limit", &limit))
        read_number(at, "memory.limit_in_bytes", "", &limit);
    return limit;
}

bool cgroup_read_memory(const cgroup *group, cgroup_memory *memory)
{
    bool is_old = group->is_version_1;
    *memory = (cgroup_memory){.lowest_limit = NO_LIMIT, .room = NO_LIMIT};
    for (level at = {.group = group, .length = strlen(group->path)}; at.length; go_up(&at)) {
        uint64_t limit = read_memory_limit(&at), used = limit, inactive = 0;
        if (limit >= NO_LIMIT)
            continue;
        if (read_number(&at, is_old ? "memory.usage_in_bytes" : "memory.current", "", &used))
            read_number(&at, "memory.stat", is_old ? "total_inactive_file" : "inactive_file",
                        &inactive);
        used -= inactive < used ? inactive : used;
        uint64_t room = used < limit ? limit - used : 0;
        if (limit < memory->lowest_limit)
            memory->lowest_limit = limit;
        if (room < memory->room)
            *memory = (cgroup_memory){memory->lowest_limit, limit, used, room};
    }
    return memory->lowest_limit < NO_LIMIT;
}
