# shellcheck shell=bash
# Sourced by the other scripts: finds the checkout, and puts what setup installed within reach.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.tools

if [[ -x $tools/sdk/lib/dotnet/dotnet ]]; then
    export DOTNET_ROOT=$tools/sdk/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
fi
if [[ -x $tools/ruff/bin/ruff ]]; then
    PATH=$PATH:$tools/ruff/bin
fi
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
