// Control groups, from stand-in files in a temporary folder.
#include "random.h"
#include "unit.h"
#include "util/cgroup.h"
#include "util/kernel_file.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define V2_MOUNT "30 20 0:26 / ./v2 rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS                                                               \
    "31 20 0:27 /docker/abc ./cpuset ro - cgroup cgroup rw,cpuset\n"            \
    "32 20 0:28 /docker/abc ./cpu\\040acct ro - cgroup cgroup rw,cpu,cpuacct\n" \
    "33 20 0:29 /docker/abc ./memory ro - cgroup cgroup rw,memory\n"
#define V1_GROUPS \
    "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc\n3:memory:/docker/abc\n0::/docker/abc\n"

static char folder[32];

static int enter_folder(void **state)
{
    strcpy(folder, "/tmp/cgroup-XXXXXX");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_one(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    return remove(path);
}

static int remove_folder(void **state)
{
    return nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *path, const char *text)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        char parent[64];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0700);
    }
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static cgroup find(const char *groups, const char *mounts, const char *controller)
{
    put("groups", groups);
    put("mounts", mounts);
    return cgroup_find_in("groups", "mounts", controller);
}

static void the_lowest_quota_above_counts_with_its_own_throttling(void **state)
{
    cgroup group = find("0::/pods/pod/app\n", V2_MOUNT, "cpu");
    cgroup_cpu cpu;
    put("v2/pods/pod/app/cpu.max", "max 100000\n");
    assert_false(cgroup_read_cpu(&group, &cpu));
    put("cpu.max", "1000 100000\n"); // above the mount point
    put("v2/pods/cpu.max", "400000 100000\n");
    put("v2/pods/pod/cpu.max", "25000 50000\n");
    assert_true(cgroup_read_cpu(&group, &cpu));
    assert_int_equal(cpu.millicores, 500);
    assert_false(cpu.has_totals);
    put("v2/pods/pod/cpu.stat", "usage_usec 9\nnr_periods 40\nnr_throttled 7\nthrottled_usec 12\n");
    assert_true(cgroup_read_cpu(&group, &cpu) && cpu.has_totals);
    assert_int_equal(cpu.periods, 40);
    assert_int_equal(cpu.throttled_periods, 7);
}

static void the_least_room_may_be_under_a_higher_limit(void **state)
{
    cgroup group = find("0::/pod/app\n", V2_MOUNT, "memory");
    cgroup_memory memory;
    put("v2/pod/app/memory.max", "max\n");
    assert_false(cgroup_read_memory(&group, &memory));
    put("v2/pod/app/memory.max", "500\n");
    assert_true(cgroup_read_memory(&group, &memory));
    assert_int_equal(memory.room, 0);
    put("v2/pod/app/memory.current", "100\n");
    put("v2/pod/memory.max", "1000\n");
    put("v2/pod/memory.current", "950\n");
    put("v2/pod/memory.stat", "active_file 5\ninactive_file_x 1\ninactive_file 150\n");
    assert_true(cgroup_read_memory(&group, &memory));
    assert_memory_equal(&memory, (&(cgroup_memory){500, 1000, 800, 200}), sizeof memory);
}

static void a_container_of_version_1_has_its_group_at_the_mount_point(void **state)
{
    cgroup group = find(V1_GROUPS, V1_MOUNTS V2_MOUNT, "cpu");
    assert_string_equal(group.path, "./cpu acct");
    cgroup_cpu cpu;
    put("cpu acct/cpu.cfs_quota_us", "-1\n");
    put("cpu acct/cpu.cfs_period_us", "100000\n");
    assert_false(cgroup_read_cpu(&group, &cpu));
    put("cpu acct/cpu.cfs_quota_us", "150000\n");
    put("cpu acct/cpu.stat", "nr_periods 3\nnr_throttled 2\nthrottled_time 77\n");
    assert_true(cgroup_read_cpu(&group, &cpu));
    assert_int_equal(cpu.millicores, 1500);
    assert_int_equal(cpu.throttled_periods, 2);

    group = find(V1_GROUPS, V1_MOUNTS V2_MOUNT, "memory");
    cgroup_memory memory;
    put("memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_false(cgroup_read_memory(&group, &memory));
    put("memory/memory.usage_in_bytes", "300\n");
    put("memory/memory.stat", "inactive_file 1\nhierarchical_memory_limit 900\n"
                              "total_inactive_file 100\n");
    assert_true(cgroup_read_memory(&group, &memory));
    assert_memory_equal(&memory, (&(cgroup_memory){900, 900, 200, 700}), sizeof memory);
}

static void a_group_out_of_sight_is_not_taken_for_another(void **state)
{
    assert_string_equal(find("0::/\n", V2_MOUNT, "cpu").path, "./v2");
    assert_string_equal(find("0::/../other\n", V2_MOUNT, "cpu").path, "");
    assert_string_equal(find("0::/\n", "1 2 0:3 /.. ./v2 rw - cgroup2 none rw\n", "cpu").path, "");
    assert_string_equal(find("4:cpu:/docker/abcd\n", V1_MOUNTS, "cpu").path, "");
    cgroup group = find("4:cpu:/\n0::/\n", V2_MOUNT, "cpu");
    assert_string_equal(group.path, "");
    assert_false(cgroup_read_cpu(&group, &(cgroup_cpu){0}));
}

static void a_line_that_does_not_fit_is_left_out(void **state)
{
    char text[12];
    put("file", "a 12\nb 3456789\n");
    assert_true(kernel_file_read("file", text, sizeof text));
    assert_string_equal(text, "a 12\n");
    assert_false(kernel_file_read("absent", text, sizeof text));
}

static void damaged_files_give_a_path_below_its_mount_point_or_none(void **state)
{
    rng r = {14};
    for (int i = 0; i < 400; i++) {
        char groups[] = V1_GROUPS, mounts[] = V1_MOUNTS V2_MOUNT;
        rng_damage(&r, i % 2 ? groups : mounts, i % 2 ? sizeof groups - 1 : sizeof mounts - 1);
        cgroup group = find(groups, mounts, i % 3 ? "cpu" : "io");
        assert_true(group.mount_length <= strlen(group.path));
        assert_false(cgroup_read_cpu(&group, &(cgroup_cpu){0}));
    }
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_lowest_quota_above_counts_with_its_own_throttling),
        IN_FOLDER(the_least_room_may_be_under_a_higher_limit),
        IN_FOLDER(a_container_of_version_1_has_its_group_at_the_mount_point),
        IN_FOLDER(a_group_out_of_sight_is_not_taken_for_another),
        IN_FOLDER(a_line_that_does_not_fit_is_left_out),
        IN_FOLDER(damaged_files_give_a_path_below_its_mount_point_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
