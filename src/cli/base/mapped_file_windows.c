// Maps a file with MapViewOfFile.
#include "cli/base/mapped_file.h"

#include "cli/base/path.h"
#include "posix/handles.h"

#include <errno.h>

int cli_open_for_mapping(const char *path)
{
    const DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return posix_adopt(CreateFileA(path, GENERIC_READ, share, NULL, OPEN_EXISTING,
                                   FILE_FLAG_BACKUP_SEMANTICS, NULL));
}

int cli_map_open_file(int fd, byte_range *contents)
{
    HANDLE file = posix_handle(fd);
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
        *contents = (byte_range){bytes, size};
    return error;
}

void cli_unmap_file(byte_range *contents)
{
    if (contents->size > 0)
        UnmapViewOfFile(contents->data);
    *contents = (byte_range){0};
}

cli_binary cli_describe_self(void)
{
    return cli_describe_path(cli_own_path());
}
