// Caches PDBs and libraries. PDBs are copied, since a build may overwrite them in place. Libraries
// are large, and a running program does not survive that, so they are only held open.
#include "report/symbols/symbol_cache.h"

#include "report/symbols/assembly.h"
#include "util/bytes.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct pdb_copy {
    struct pdb_copy *next; // a newer one
    uint8_t id[PE_PDB_ID_SIZE];
    cached_pdb pdb;
    uint8_t data[];
} pdb_copy;

typedef struct {
    char *path; // NULL in a free slot
    int fd;
    struct timespec written;
    char link[32];
} open_library;

static pdb_copy *oldest_pdb;
static size_t pdb_bytes;
static open_library libraries[SYMBOL_CACHE_MAX_LIBRARIES];
static size_t libraries_added;

static pdb_copy **find_link(byte_range id)
{
    pdb_copy **link = &oldest_pdb;
    while (*link && !bytes_equal(id, (byte_range){(*link)->id, PE_PDB_ID_SIZE}))
        link = &(*link)->next;
    return link;
}

static void drop_oldest_pdb(void)
{
    pdb_copy *oldest = oldest_pdb;
    oldest_pdb = oldest->next;
    pdb_bytes -= oldest->pdb.data.size;
    free(oldest);
}

void symbol_cache_add_pdb(byte_range id, cached_pdb pdb)
{
    size_t size = pdb.data.size;
    if (id.size != PE_PDB_ID_SIZE || !size || size > SYMBOL_CACHE_MAX_PDB_BYTES || *find_link(id))
        return;
    while (oldest_pdb && pdb_bytes + size > SYMBOL_CACHE_MAX_PDB_BYTES)
        drop_oldest_pdb();
    pdb_copy *copy = memory_new(1, sizeof *copy + size);
    memcpy(copy->id, id.data, id.size);
    copy->pdb = (cached_pdb){{memcpy(copy->data, pdb.data.data, size), size}, pdb.inflated_size};
    *find_link(id) = copy;
    pdb_bytes += size;
}

cached_pdb symbol_cache_find_pdb(byte_range id)
{
    const pdb_copy *copy = *find_link(id);
    return copy ? copy->pdb : (cached_pdb){0};
}

static void drop_library(open_library *library)
{
    if (library->path)
        close(library->fd);
    free(library->path);
    library->path = NULL;
}

static struct timespec last_written(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_mtim : (struct timespec){0};
}

static bool is_same_file(int fd, const struct stat *status)
{
    struct stat held;
    return fstat(fd, &held) == 0 && held.st_dev == status->st_dev && held.st_ino == status->st_ino;
}

// Most descriptors are left for the recordings themselves.
static bool should_cache(int fd, struct stat *status)
{
    struct rlimit limit;
    if (fstat(fd, status) != 0 || getrlimit(RLIMIT_NOFILE, &limit) != 0 ||
        (rlim_t)fd >= limit.rlim_cur / 4)
        return false;
    for (size_t i = 0; i < SYMBOL_CACHE_MAX_LIBRARIES; i++)
        if (libraries[i].path && is_same_file(libraries[i].fd, status))
            return false;
    return true;
}

void symbol_cache_add_library(const char *path, int fd)
{
    struct stat status;
    if (fd < 0)
        return;
    if (!should_cache(fd, &status)) {
        close(fd);
        return;
    }
    open_library *library = &libraries[libraries_added++ % SYMBOL_CACHE_MAX_LIBRARIES];
    drop_library(library);
    *library = (open_library){str_copy(path), fd, status.st_mtim, ""};
    snprintf(library->link, sizeof library->link, "/proc/self/fd/%d", fd);
}

const char *symbol_cache_next_library(const char *path, size_t *position)
{
    while (*position < SYMBOL_CACHE_MAX_LIBRARIES) {
        const open_library *library = &libraries[(*position)++];
        if (!library->path || (path && strcmp(library->path, path) != 0))
            continue;
        struct timespec written = last_written(library->fd);
        if (written.tv_sec == library->written.tv_sec &&
            written.tv_nsec == library->written.tv_nsec)
            return library->link;
    }
    return NULL;
}

void symbol_cache_free(void)
{
    while (oldest_pdb)
        drop_oldest_pdb();
    for (size_t i = 0; i < SYMBOL_CACHE_MAX_LIBRARIES; i++)
        drop_library(&libraries[i]);
}
