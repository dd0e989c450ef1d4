// The command's small system services, on Windows. The manifest makes UTF-8 the process's code
// page, so the narrow calls take any path. Calls message.h, memory.h and posix/handles.h.
#include "cli/base/message.h"
#include "cli/base/system.h"
#include "posix/handles.h"
#include "util/command/str.h"

#include <bcrypt.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PATH_BYTES = 3 * 32768
};

static UINT console_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

__attribute__((constructor)) static void prepare_streams(void)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && console_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_console);
}

int cli_open_for_mapping(const char *path)
{
    const DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return posix_adopt(CreateFileA(path, GENERIC_READ, share, NULL, OPEN_EXISTING,
                                   FILE_FLAG_BACKUP_SEMANTICS, NULL));
}

static int map_open_file(HANDLE file, cli_contents *contents)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return ENOEXEC;
    if (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return EISDIR;
    size_t size = (size_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    if (size == 0)
        return 0;
    HANDLE section = CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, size) : NULL;
    int error = bytes ? 0 : posix_last_error();
    if (section)
        CloseHandle(section);
    if (bytes)
        *contents = (cli_contents){bytes, size};
    return error;
}

bool cli_map_file(int fd, cli_contents *contents)
{
    *contents = (cli_contents){(const uint8_t *)"", 0};
    if (fd < 0)
        return false;
    int error = map_open_file(posix_handle(fd), contents);
    close(fd);
    errno = error;
    return error == 0;
}

void cli_unmap_file(cli_contents *contents)
{
    if (contents->size > 0)
        UnmapViewOfFile(contents->bytes);
    *contents = (cli_contents){0};
}

cli_binary cli_describe_self(void)
{
    char *path = cli_own_path();
    cli_binary self = cli_describe_file(path ? cli_open_for_mapping(path) : -1);
    free(path);
    return self;
}

const char *cli_file_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (strchr("/\\:", *path))
            name = path + 1;
    return name;
}

int cli_watch_for_open(const char *path)
{
    (void)path;
    return -1;
}

bool cli_was_opened(int watch)
{
    (void)watch;
    return true;
}

char *cli_absolute_path(const char *path)
{
    static char full[PATH_BYTES];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    if (length > 0 && length < sizeof full && GetFileAttributesA(full) != INVALID_FILE_ATTRIBUTES)
        return str_copy(full);
    posix_last_error();
    return NULL;
}

char *cli_own_path(void)
{
    static char path[PATH_BYTES];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    return length > 0 && length < sizeof path ? str_copy(path) : NULL;
}

char *cli_find_program(const char *name)
{
    static char path[PATH_BYTES];
    DWORD length = SearchPathA(NULL, name, ".exe", sizeof path, path, NULL);
    return length > 0 && length < sizeof path ? str_copy(path) : NULL;
}

bool cli_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

void cli_remove_folder(const char *path)
{
    _rmdir(path);
}

FILE *cli_create_file(const char *path)
{
    int fd = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return fd < 0 ? NULL : _fdopen(fd, "w");
}

const char *cli_open_input(const char *path, FILE **file)
{
    return (*file = fopen(path, "rb")) ? NULL : strerror(errno);
}

const char *cli_open_private_output(const char *path, cli_output *output)
{
    bool is_new = GetFileAttributesA(path) == INVALID_FILE_ATTRIBUTES;
    // Sharing it with readers alone keeps a second trace out.
    int fd = _sopen(path, _O_WRONLY | _O_CREAT | _O_NOINHERIT, _SH_DENYWR, _S_IREAD | _S_IWRITE);
    *output = (cli_output){.file = fd < 0 ? NULL : _fdopen(fd, "w")};
    if (!output->file)
        return strerror(errno);
    output->is_stream = !cli_output_is_regular(output->file);
    output->created = is_new && !output->is_stream ? str_copy(path) : NULL;
    return NULL;
}

void cli_empty_output(const cli_output *output)
{
    if (!output->is_stream)
        SetEndOfFile(posix_handle(_fileno(output->file)));
}

bool cli_output_is_regular(FILE *file)
{
    return GetFileType(posix_handle(_fileno(file))) == FILE_TYPE_DISK;
}

bool cli_output_is_abandoned(FILE *file)
{
    (void)file;
    return false;
}

bool cli_random(void *bytes, size_t size)
{
    if (BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0)
        return true;
    cli_error("the system gave no random bytes");
    cli_fix("try again; if it lasts, Windows's cryptography service is damaged");
    return false;
}

uint64_t cli_now_ns(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)((unsigned __int128)now.QuadPart * 1000000000 / (uint64_t)rate.QuadPart);
}

uint64_t cli_unix_time_ns(void)
{
    const uint64_t ticks_from_1601_to_1970 = 116444736000000000;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return (((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - ticks_from_1601_to_1970) *
           100;
}

void cli_sleep_ms(int ms)
{
    Sleep((DWORD)ms);
}

int cli_create_thread(pthread_t *thread, void *(*job)(void *), void *argument)
{
    return pthread_create(thread, NULL, job, argument);
}
