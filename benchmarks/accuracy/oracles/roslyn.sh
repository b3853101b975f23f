#!/usr/bin/env bash
# Build and run RoslynCalls.cs with nothing but the .NET SDK, which holds Roslyn.
#
# usage: DOTNET_ROOT=DIR roslyn.sh ROOT OUT.json.gz [DLL...]
#
# The DLLs are what the corpus and its tests import beside .NET and ASP.NET.
set -euo pipefail

[[ $# -ge 2 && -d ${DOTNET_ROOT:-} ]] || {
    echo "usage: DOTNET_ROOT=DIR roslyn.sh ROOT OUT.json.gz [DLL...]" >&2
    exit 1
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

compilers=("$DOTNET_ROOT"/sdk/*/Roslyn/bincore)
platform=("$DOTNET_ROOT"/packs/Microsoft.{NETCore,AspNetCore}.App.Ref/*/ref/*/*.dll)
cp "${compilers[0]}"/Microsoft.CodeAnalysis{,.CSharp}.dll "$work"
cp "${compilers[0]}/csc.runtimeconfig.json" "$work/oracle.runtimeconfig.json"
references=("${platform[@]}" "$work"/*.dll)
"$DOTNET_ROOT/dotnet" "${compilers[0]}/csc.dll" -nologo -optimize "-out:$work/oracle.dll" \
    "${references[@]/#/-r:}" "$(dirname "${BASH_SOURCE[0]}")/RoslynCalls.cs"
"$DOTNET_ROOT/dotnet" "$work/oracle.dll" "$1" "$2" "${platform[@]}" "${@:3}"
