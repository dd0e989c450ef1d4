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
#include "util/command/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    // Reading the list of mappings holds up the program's own mmap calls.
    REST_PER_LISTING = 200,
    LONGEST_LOOK_NS = 1000000000, // other agents wait meanwhile
};

typedef struct watched_process {
    size_t index;
    int pid;
    bool is_read;
    cli_process process;
    index_map seen; // hashes of the files that were mapped at the last look
    uint64_t next_look_ns, deadline_ns;
} watched;

static bool is_assembly(const char *path)
{
    return str_ends_with(path, ".dll") || str_ends_with(path, ".exe");
}

// Read, not mapped: a build may be cutting the file.
static void keep_pdb(const watched *w, const char *path)
{
    int fd = cli_target_open_regular(&w->process, path);
    struct stat facts;
    if (fd >= 0 && fstat(fd, &facts) == 0 && (size_t)facts.st_size <= SYMBOL_CACHE_MAX_PDB_BYTES) {
        uint8_t *data = memory_new((size_t)facts.st_size, 1);
        byte_range bytes = {data, (size_t)facts.st_size};
        if (read(fd, data, bytes.size) == facts.st_size) {
            metadata pdb = metadata_parse(bytes);
            symbol_cache_add_pdb(pdb_id(&pdb), (kept_pdb){.data = bytes});
        }
        free(data);
    }
    if (fd >= 0)
        close(fd);
}

/// Closes `fd`.
static void keep_pdb_of(const watched *w, const char *path, int fd)
{
    byte_range image;
    cli_map_file(fd, &image);
    assembly a = assembly_parse((byte_range){image.data, image.size});
    byte_range id = {a.pdb_id, a.has_pdb ? sizeof a.pdb_id : 0};
    symbol_cache_add_pdb(id, (kept_pdb){a.embedded_pdb, a.embedded_pdb_size});
    if (a.pdb_path.size && !symbol_cache_find_pdb(id).data.size) {
        char *built = str_prefix((const char *)a.pdb_path.data, a.pdb_path.size);
        char *beside =
            str_format("%.*s%s", (int)(text_base_name(path) - path), path, text_base_name(built));
        keep_pdb(w, beside);
        if (!symbol_cache_find_pdb(id).data.size)
            keep_pdb(w, built);
        free(beside);
        free(built);
    }
    cli_unmap_file(&image);
}

// The runtime has not loaded these yet, and a short program ends before the next look.
static void keep_folder_of(const watched *w, const char *program)
{
    char *folder = str_format("%.*s.", (int)(text_base_name(program) - program), program);
    int fd = cli_target_open(&w->process, folder, O_RDONLY | O_DIRECTORY);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    for (struct dirent *it; listing && cli_now_ns() < w->deadline_ns && (it = readdir(listing));) {
        char *path = str_format("%s/%s", folder, it->d_name);
        if (str_ends_with(path, ".pdb"))
            keep_pdb(w, path);
        else if (is_assembly(path))
            keep_pdb_of(w, path, cli_target_open_regular(&w->process, path));
        free(path);
    }
    if (listing)
        closedir(listing);
    else if (fd >= 0)
        close(fd);
    free(folder);
}

static void keep_program(const watched *w)
{
    char executable[PATH_MAX] = "";
    cli_proc_path link = cli_proc_path_of(w->pid, "exe");
    if (readlink(link.text, executable, sizeof executable - 1) <= 0)
        return;
    if (str_ends_with(executable, " (deleted)"))
        *strrchr(executable, ' ') = '\0';
    symbol_cache_add_library(executable, file_open_regular(link.text));
    if (strcmp(text_base_name(executable), "dotnet") != 0) {
        keep_folder_of(w, executable);
        return;
    }
    size_t size = 0, at = 0;
    char *arguments = cli_proc_read(w->pid, "cmdline", &size);
    while (at < size && !is_assembly(arguments + at))
        at += strlen(arguments + at) + 1;
    if (at < size)
        keep_folder_of(w, arguments + at);
    free(arguments);
}

// Only a privileged user can open a mapping itself, which a deleted file needs.
static int open_mapped(const watched *w, const char *line, char *path)
{
    if (!str_ends_with(path, " (deleted)"))
        return cli_target_open_regular(&w->process, path);
    *strrchr(path, ' ') = '\0';
    char *rest;
    unsigned long long start = strtoull(line, &rest, 16);
    char link[96];
    snprintf(link, sizeof link, "/proc/%d/map_files/%llx-%llx", w->pid, start,
             strtoull(rest + 1, NULL, 16));
    return file_open_regular(link);
}

// A line is an address range, permissions, an offset, a device, an inode and a path.
static void keep_mapped(const record_symbol_collector *keeper, const watched *w, char *line,
                        index_map *seen)
{
    char permissions[5];
    int file = 0;
    char *path = strchr(line, '/');
    if (!path || sscanf(line, "%*s %4s %*s %n", permissions, &file) != 1 ||
        text_starts_with_any(path, (const char *[]){"/memfd:", "/dev/", NULL}))
        return;
    bool is_managed = is_assembly(path) || str_ends_with(path, ".dll (deleted)");
    if (is_managed ? keeper->skips_pdbs || strstr(path, "/shared/Microsoft.")
                   : permissions[2] != 'x')
        return;
    uint64_t key = hash_bytes(map_hash(0), line + file, strlen(line + file));
    bool is_new = map_get(&w->seen, key) == MAP_ABSENT && map_get(seen, key) == MAP_ABSENT;
    if (is_new && cli_now_ns() >= w->deadline_ns)
        return;
    map_set(seen, key, 1);
    int fd = is_new ? open_mapped(w, line, path) : -1;
    if (fd >= 0 && is_managed)
        keep_pdb_of(w, path, fd);
    else
        symbol_cache_add_library(path, fd);
}

static void keep_mappings(const record_symbol_collector *keeper, watched *w)
{
    uint64_t start_ns = cli_now_ns();
    char *text = cli_proc_read(w->pid, "maps", NULL);
    if (!text)
        return;
    w->next_look_ns = start_ns + REST_PER_LISTING * (cli_now_ns() - start_ns);

    index_map seen = {0};
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
        keep_mapped(keeper, w, line, &seen);
    map_free(&w->seen);
    w->seen = seen;
    free(text);
}

static watched *find(const record_symbol_collector *keeper, size_t index)
{
    for (size_t i = 0; i < keeper->count; i++)
        if (keeper->processes[i].index == index)
            return &keeper->processes[i];
    return NULL;
}

void record_symbol_collector_add(record_symbol_collector *keeper, size_t index, int pid)
{
    record_symbol_collector_remove(
        keeper, index); // one that was given no file leaves its index to the next
    keeper->processes = memory_resize(keeper->processes, keeper->count + 1, sizeof(watched));
    keeper->processes[keeper->count++] = (watched){.index = index, .pid = pid};
}

void record_symbol_collector_look(record_symbol_collector *keeper, size_t index)
{
    watched *w = find(keeper, index);
    if (!w || cli_now_ns() < w->next_look_ns)
        return;
    w->deadline_ns = cli_now_ns() + LONGEST_LOOK_NS;
    if (!w->is_read) {
        w->is_read = true;
        if (cli_process_read(w->pid, &w->process) != 0 || !w->process.is_dotnet) {
            w->next_look_ns = UINT64_MAX;
            return;
        }
        if (!keeper->skips_pdbs)
            keep_program(w);
    }
    keep_mappings(keeper, w);
}

void record_symbol_collector_remove(record_symbol_collector *keeper, size_t index)
{
    watched *w = find(keeper, index);
    if (!w)
        return;
    cli_process_free(&w->process);
    map_free(&w->seen);
    *w = keeper->processes[--keeper->count];
}

void record_symbol_collector_close(record_symbol_collector *keeper)
{
    while (keeper->count)
        record_symbol_collector_remove(keeper, keeper->processes[0].index);
    free(keeper->processes);
    symbol_cache_free();
}
