// `cameo new`: writes a small profiler with a GUID of its own, and the file that builds it.
#include "cli/base/install.h"
#include "cli/base/message.h"
#include "cli/base/options.h"
#include "cli/base/path.h"
#include "cli/base/platform_text.h"
#include "cli/base/shell.h"
#include "cli/base/system.h"
#include "util/command/str.h"

#include <cameo.h>
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

/// examples/assembly_loads/assembly_loads.c, embedded by the build.
extern const char cli_walk_through[];

enum {
    MAX_NAME = 100
};

/// CMake takes few characters in a target's name, and keeps some names for itself.
static bool is_target_name(const char *name)
{
    static const char *const reserved[] = {
        "all",           "clean",      "help",    "install",        "test", "edit_cache",
        "rebuild_cache", "preinstall", "package", "package_source", NULL};
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_.+-", *c))
            return false;
    return !str_is_in(name, reserved);
}

static bool make_guid(char text[CAMEO_GUID_TEXT_SIZE])
{
    cameo_guid guid;
    if (!cli_random(&guid, sizeof guid))
        return false;
    cameo_guid_format(&guid, text);
    // The version and the variant of a random GUID.
    text[14] = '4';
    text[19] = "89ab"[text[19] % 4];
    return true;
}

static const char *make_source(const char *guid)
{
    static const char before_guid[] = "CAMEO_PROFILER(\"";
    const char *old_guid = strstr(cli_walk_through, before_guid) + strlen(before_guid);
    return str_permanent("%.*s%s%s", (int)(old_guid - cli_walk_through), cli_walk_through, guid,
                         strchr(old_guid, '"'));
}

static const char *make_cmake_lists(const char *name)
{
    const char *package = cli_find_installed("cmake/cameo");
    const char *hint = !package                    ? ""
                       : strpbrk(package, "\"$\\") ? str_permanent(" HINTS [==[%s]==]", package)
                                                   : str_permanent(" HINTS \"%s\"", package);
    const char *target =
        is_target_name(name)
            ? str_permanent("cameo_add_profiler(%s %s.c)\n", name, name)
            : str_permanent("cameo_add_profiler(profiler \"%s.c\")\n"
                            "set_target_properties(profiler PROPERTIES OUTPUT_NAME \"%s\")\n",
                            name, name);
    return str_permanent(
        "cmake_minimum_required(VERSION 3.21)\n"
        "project(\"%s\" C)\n\n"
        "# For a cameo that is elsewhere, configure with -DCMAKE_PREFIX_PATH=DIR.\n"
        "find_package(cameo REQUIRED%s)\n\n%s",
        name, hint, target);
}

static bool write_new_file(const char *path, const char *text)
{
    FILE *file = cli_create_file(path);
    if (file) {
        bool wrote = fputs(text, file) >= 0;
        if (fclose(file) == 0 && wrote)
            return true;
    }
    int error = errno;
    if (file)
        remove(path);
    if (error == EEXIST)
        return cli_fail("choose another name, or move that file away",
                        "%s is there already, and cameo never overwrites", path);
    return cli_fail("choose a folder that you can write to", "cannot write %s: %s", path,
                    strerror(error));
}

/// Writes both files or neither.
static bool write_project(const char *folder, const char *name, const char *guid)
{
    bool made_folder = cli_make_folder(folder);
    if (!made_folder && errno != EEXIST)
        return cli_fail("choose a place that exists, and that you can write to",
                        "cannot make the folder %s: %s", folder, strerror(errno));
    const char *source_path = str_permanent("%s/%s.c", folder, name);
    const char *lists_path = str_permanent("%s/CMakeLists.txt", folder);
    bool ok = write_new_file(source_path, make_source(guid));
    if (ok && !(ok = write_new_file(lists_path, make_cmake_lists(name))))
        remove(source_path);
    if (!ok && made_folder)
        rmdir(folder);
    return ok;
}

static void print_next_steps(const char *folder, const char *name)
{
    const char *library = str_permanent("build/lib%s" CLI_SO, name);
    cli_note("wrote %s/%s.c and %s/CMakeLists.txt; build it and run a program under it:", folder,
             name, folder);
    fprintf(stderr,
            "  cd %s\n"
            "  " CLI_CONFIGURE " && cmake --build build\n"
            "  cameo run %s -- dotnet app.dll\n",
            cli_shell_word(folder), cli_shell_word(library));
}

static bool check_name(const char *name)
{
    bool ok = *name && !strchr(".-", *name) && strlen(name) <= MAX_NAME;
    for (const char *c = name; ok && *c; c++)
        ok = !iscntrl((unsigned char)*c) && !strchr("\"#$*:;<>?[\\]|", *c);
    if (!ok) {
        cli_error("'%s' cannot be the name of a profiler's files", name);
        cli_fix("use up to %d letters, digits, '_' and '-', starting with a letter", MAX_NAME);
    }
    return ok;
}

static int run(const cli_args *args)
{
    char *folder = str_permanent("%s", args->operands[0]);
    for (size_t length = strlen(folder); length > 1 && !*cli_file_name(folder);)
        folder[--length] = '\0';
    const char *name = cli_file_name(folder);
    char guid[CAMEO_GUID_TEXT_SIZE];
    if (!check_name(name))
        return CLI_EXIT_USAGE;
    if (!make_guid(guid) || !write_project(folder, name, guid))
        return CLI_EXIT_FAILURE;
    print_next_steps(folder, name);
    return CLI_EXIT_OK;
}

const cli_command cli_new_command = {
    .name = "new",
    .summary = "start a profiler of your own",
    .examples = "cameo new hello\n"
                "cd hello && " CLI_CONFIGURE " && cmake --build build\n"
                "cameo run build/libhello" CLI_SO " -- dotnet app.dll\n",
    .usage = "NAME",
    .details = "Writes NAME/NAME.c, a profiler with a fresh GUID that prints each assembly as it\n"
               "loads, and NAME/CMakeLists.txt. It never overwrites a file.\n",
    .operands = {"NAME"},
    .run = run,
};
