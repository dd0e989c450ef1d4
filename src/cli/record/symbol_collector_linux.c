// Finds a process's files in /proc/PID/maps, and opens them as the process sees them.
#include "cli/record/symbol_collector.h"

#include "cli/base/mapped_file.h"
#include "cli/base/system.h"
#include "cli/process/proc.h"
#include "cli/process/target_files.h"
#include "report/symbols/assembly.h"
#include "report/symbols/pdb.h"
#include "report/symbols/symbol_cache.h"
#include "util/command/file.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    // Reading the list of mappings blocks the program's own mmap calls.
    IDLE_TO_READ_RATIO = 200,
    MAX_POLL_NS = 1000000000, // other agents wait meanwhile
};

struct record_symbol_collector {
    int pid;
    bool wants_pdbs, is_read;
    cli_process process;
    index_map seen; // hashes of the files that were mapped at the last poll
    uint64_t next_poll_ns, deadline_ns;
};

static bool is_assembly(const char *path)
{
    return str_ends_with(path, ".dll") || str_ends_with(path, ".exe");
}

// Read, not mapped: a build may be truncating the file.
static void cache_pdb(const record_symbol_collector *c, const char *path)
{
    int fd = cli_target_open_regular(&c->process, path);
    struct stat status;
    if (fd >= 0 && fstat(fd, &status) == 0 &&
        (size_t)status.st_size <= SYMBOL_CACHE_MAX_PDB_BYTES) {
        uint8_t *data = memory_new((size_t)status.st_size, 1);
        byte_range bytes = {data, (size_t)status.st_size};
        if (read(fd, data, bytes.size) == status.st_size) {
            metadata pdb = metadata_parse(bytes);
            symbol_cache_add_pdb(pdb_id(&pdb), (cached_pdb){.data = bytes});
        }
        free(data);
    }
    if (fd >= 0)
        close(fd);
}

/// Closes `fd`.
static void cache_pdb_of(const record_symbol_collector *c, const char *path, int fd)
{
    byte_range image;
    cli_map_file(fd, &image);
    assembly a = assembly_parse(image);
    byte_range id = {a.pdb_id, a.has_pdb ? sizeof a.pdb_id : 0};
    symbol_cache_add_pdb(id, (cached_pdb){a.embedded_pdb, a.embedded_pdb_size});
    if (a.pdb_path.size && !symbol_cache_find_pdb(id).data.size) {
        char *built = str_prefix((const char *)a.pdb_path.data, a.pdb_path.size);
        char *beside =
            str_format("%.*s%s", (int)(str_base_name(path) - path), path, str_base_name(built));
        cache_pdb(c, beside);
        if (!symbol_cache_find_pdb(id).data.size)
            cache_pdb(c, built);
        free(beside);
        free(built);
    }
    cli_unmap_file(&image);
}

// The runtime has not loaded these yet, and a short program ends before the next poll.
static void cache_folder_of(const record_symbol_collector *c, const char *program)
{
    char *folder = str_format("%.*s.", (int)(str_base_name(program) - program), program);
    int fd = cli_target_open(&c->process, folder, O_RDONLY | O_DIRECTORY);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    for (struct dirent *it; listing && cli_now_ns() < c->deadline_ns && (it = readdir(listing));) {
        char *path = str_format("%s/%s", folder, it->d_name);
        if (str_ends_with(path, ".pdb"))
            cache_pdb(c, path);
        else if (is_assembly(path))
            cache_pdb_of(c, path, cli_target_open_regular(&c->process, path));
        free(path);
    }
    if (listing)
        closedir(listing);
    else if (fd >= 0)
        close(fd);
    free(folder);
}

static void cache_program(const record_symbol_collector *c)
{
    char executable[PATH_MAX] = "";
    cli_proc_path link = cli_proc_path_of(c->pid, "exe");
    if (readlink(link.text, executable, sizeof executable - 1) <= 0)
        return;
    if (str_ends_with(executable, " (deleted)"))
        *strrchr(executable, ' ') = '\0';
    symbol_cache_add_library(executable, file_open_regular(link.text));
    if (strcmp(str_base_name(executable), "dotnet") != 0) {
        cache_folder_of(c, executable);
        return;
    }
    size_t size = 0, at = 0;
    char *arguments = cli_proc_read(c->pid, "cmdline", &size);
    while (at < size && !is_assembly(arguments + at))
        at += strlen(arguments + at) + 1;
    if (at < size)
        cache_folder_of(c, arguments + at);
    free(arguments);
}

// Only a privileged user can open a mapping itself, which a deleted file needs.
static int open_mapped(const record_symbol_collector *c, const char *line, char *path)
{
    if (!str_ends_with(path, " (deleted)"))
        return cli_target_open_regular(&c->process, path);
    *strrchr(path, ' ') = '\0';
    char *rest;
    unsigned long long start = strtoull(line, &rest, 16);
    char link[96];
    snprintf(link, sizeof link, "/proc/%d/map_files/%llx-%llx", c->pid, start,
             strtoull(rest + 1, NULL, 16));
    return file_open_regular(link);
}

// A line is an address range, permissions, an offset, a device, an inode and a path.
static void cache_mapped(const record_symbol_collector *c, char *line, index_map *seen)
{
    char permissions[5];
    int file = 0;
    char *path = strchr(line, '/');
    if (!path || sscanf(line, "%*s %4s %*s %n", permissions, &file) != 1 ||
        str_starts_with_any(path, (const char *[]){"/memfd:", "/dev/", NULL}))
        return;
    bool is_managed = is_assembly(path) || str_ends_with(path, ".dll (deleted)");
    if (is_managed ? !c->wants_pdbs || strstr(path, "/shared/Microsoft.") : permissions[2] != 'x')
        return;
    uint64_t key = hash_bytes(map_hash(0), line + file, strlen(line + file));
    bool is_new = map_get(&c->seen, key) == MAP_ABSENT && map_get(seen, key) == MAP_ABSENT;
    if (is_new && cli_now_ns() >= c->deadline_ns)
        return;
    map_set(seen, key, 1);
    int fd = is_new ? open_mapped(c, line, path) : -1;
    if (fd >= 0 && is_managed)
        cache_pdb_of(c, path, fd);
    else
        symbol_cache_add_library(path, fd);
}

static void cache_mappings(record_symbol_collector *c)
{
    uint64_t start_ns = cli_now_ns();
    char *text = cli_proc_read(c->pid, "maps", NULL);
    if (!text)
        return;
    c->next_poll_ns = start_ns + IDLE_TO_READ_RATIO * (cli_now_ns() - start_ns);

    index_map seen = {0};
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
        cache_mapped(c, line, &seen);
    map_free(&c->seen);
    c->seen = seen;
    free(text);
}

record_symbol_collector *record_symbol_collector_new(int pid, bool wants_pdbs)
{
    record_symbol_collector *c = memory_new(1, sizeof *c);
    *c = (record_symbol_collector){.pid = pid, .wants_pdbs = wants_pdbs};
    return c;
}

void record_symbol_collector_poll(record_symbol_collector *c)
{
    if (cli_now_ns() < c->next_poll_ns)
        return;
    c->deadline_ns = cli_now_ns() + MAX_POLL_NS;
    if (!c->is_read) {
        c->is_read = true;
        if (cli_process_read(c->pid, &c->process) != 0 || !c->process.is_dotnet) {
            c->next_poll_ns = UINT64_MAX;
            return;
        }
        if (c->wants_pdbs)
            cache_program(c);
    }
    cache_mappings(c);
}

void record_symbol_collector_free(record_symbol_collector *c)
{
    cli_process_free(&c->process);
    map_free(&c->seen);
    free(c);
}
