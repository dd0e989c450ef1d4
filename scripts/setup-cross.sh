# shellcheck shell=bash
# Sourced by setup: the C libraries that other Linux platforms are built against, in .tools/sysroot,
# and the runtimes that come as NuGet packs. Nothing here changes the machine's own packages.
# shellcheck disable=SC2154 # root and tools are environment.sh's

pack_version=10.0.12

# own_apt ARCH ARGUMENT...: apt-get, for a system of that architecture with nothing installed.
own_apt() {
    apt-get -qq -o "APT::Architecture=$1" -o APT::Architectures=amd64,arm64 \
        -o "Dir::State::Lists=$state/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$state" \
        -o Dir::Cache::Archives=archives -o Debug::NoLocking=1 -o Acquire::Languages=none \
        "${@:2}" >&2
}

# from_debian DIR ARCH ARGUMENT...: unpacks in .tools/DIR what apt-get downloads for those.
from_debian() {
    local into=$tools/$1 state=$tools/apt file
    [[ ! -d $into ]] || return 0
    say "unpacking Debian's packages for $2 in .tools/$1"
    rm -rf "$state"/{archives,root}
    mkdir -p "$state"/{lists/partial,archives/partial,root} "$(dirname "$into")"
    [[ -v has_package_lists ]] || own_apt "$2" update
    has_package_lists=1
    (cd "$state/archives" && own_apt "${@:2}")
    for file in "$state"/archives/*.deb; do
        dpkg-deb --extract "$file" "$state/root"
    done
    # An absolute link would lead to the machine's own file.
    find "$state/root" -type l -lname '/*' | while read -r file; do
        ln --symbolic --relative --force --no-dereference "$state/root$(readlink "$file")" "$file"
    done
    mv "$state/root" "$into"
}

need_musl() {
    from_debian "sysroot/$1" "$2" download musl musl-dev linux-libc-dev
    # Unless libc.so is beside libc.a, the linker copies a second C library into the agent.
    cp --archive --update "$tools/sysroot/$1"/{lib,usr}
}

need_old_glibc() {
    compgen -G "$tools/sysroot/$1/*/sysroot" >/dev/null && return
    have_conda || fail "glibc 2.17 comes from conda-forge: install micromamba."
    from_conda "sysroot/$1" "$2=2.17"
}

need_sysroots() {
    from_debian sysroot/debian-arm64 arm64 install --yes --download-only --no-install-recommends \
        libc6-dev libstdc++6 libcmocka-dev libcurl4-openssl-dev libdw-dev libelf-dev \
        libiberty-dev nettle-dev zlib1g-dev
    need_musl linux-musl-x64 amd64
    need_musl linux-musl-arm64 arm64
    rm -rf "$tools/apt"
    need_old_glibc linux-x64 sysroot_linux-64
    need_old_glibc linux-arm64 sysroot_linux-aarch64
}

# from_nuget DIR PLATFORM VERSION FRAMEWORK...: lays out runtime packs as an installed .NET, in
# .tools/DIR. The packs hold no `dotnet` program.
from_nuget() {
    local into=$tools/$1 work framework pack
    [[ ! -d $into ]] || return 0
    say "restoring .NET $3 for $2 from NuGet in .tools/$1"
    work=$(mktemp -d)
    {
        echo '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><NuGetAudit>false</NuGetAudit>'
        echo "<TargetFramework>net$sdk_version.0</TargetFramework>"
        echo '</PropertyGroup><ItemGroup>'
        for framework in "${@:4}"; do
            echo "<PackageDownload Include=\"$framework.Runtime.$2\" Version=\"[$3]\" />"
        done
        echo '</ItemGroup></Project>'
    } >"$work/packs.csproj"
    dotnet restore "$work/packs.csproj" --packages "$work/packs" --disable-build-servers -v quiet >&2
    for framework in "${@:4}"; do
        pack=$work/packs/${framework,,}.runtime.$2/$3/runtimes/$2
        mkdir -p "$work/root/shared/$framework/$3"
        find "$pack" -type f -exec mv --target-directory "$work/root/shared/$framework/$3" {} +
    done
    mkdir -p "$work/root/host/fxr/$3" "$(dirname "$into")"
    mv "$work/root/shared/Microsoft.NETCore.App/$3/libhostfxr.so" "$work/root/host/fxr/$3"
    mv "$work/root" "$into"
    rm -rf "$work"
}

need_next_runtime() {
    local into=dotnet/11/lib/dotnet
    from_nuget $into linux-x64 11.0.0 Microsoft.NETCore.App Microsoft.AspNetCore.App
    # `dotnet` only finds the newest hostfxr beside it, so the SDK's serves.
    [[ -x $tools/$into/dotnet ]] || cp --dereference "$(command -v dotnet)" "$tools/$into/dotnet"
}

need_arm64_runtime() {
    from_nuget arm64/10 linux-arm64 $pack_version Microsoft.NETCore.App
}

# .NET 8 is the last to run on glibc 2.17, given a C++ library that does too.
need_old_libstdcxx() {
    [[ -e $tools/libstdcxx/lib/libstdc++.so.6 ]] || from_conda libstdcxx libstdcxx=14 libgcc=14
}

need_musl_runtime() {
    from_nuget musl/10 linux-musl-x64 $pack_version Microsoft.NETCore.App
}
