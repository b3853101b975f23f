#!/usr/bin/env bash
# Lay out one of the accuracy corpora as a git repository with a single, reproducible commit.
#
# usage: corpus.sh NAME DIR [TABLE]
#
# TABLE (default: corpora.tsv beside this script) is tab-separated: name, kind, spec, extra.
#
#   kind    spec              the corpus
#   pypi    package==version  the unpacked source distribution
#   npm     package@version   the package's src/, package.json and tsconfig.json
#   crate   package@version   the crate as it is published
#   deb     package=version   the Go module in a Debian bookworm -dev package
#   debsrc  package=version   the upstream archive of a Debian bookworm source package
#
# `extra` is optional and not used here: it lists what the oracle needs beside the corpus.
set -euo pipefail

die() { echo "corpus.sh: $*" >&2; exit 1; }

[[ $# -eq 2 || $# -eq 3 ]] || die "usage: corpus.sh NAME DIR [TABLE]"
name=$1 dir=$2 table=${3:-$(dirname "${BASH_SOURCE[0]}")/corpora.tsv}
row=$(awk -F'\t' -v name="$name" '$1 == name { print; exit }' "$table")
[[ -n $row ]] || die "no corpus '$name' in $table"
[[ ! -e $dir || -z $(ls -A "$dir") ]] || die "$dir is not empty"
IFS=$'\t' read -r _ kind spec _ <<<"$row"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/download" "$work/unpacked"

# apt-get on the configured Debian mirror with lists of its own, so the system's stay as they are.
bookworm() {
    local type=$1 mirror
    shift
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' |
        awk '/\/debian\/$/ && !seen++')
    [[ -n $mirror ]] || die "apt has no Debian mirror"
    mkdir -p "$work/lists/partial"
    echo "$type $mirror bookworm main" >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    (cd "$work/download" && "${apt[@]}" "$@") >/dev/null
}

unpack() { tar -xf "$1" -C "$work/unpacked" --strip-components=1 --no-same-owner; }

root=$work/unpacked
case $kind in
pypi)
    python3 -m pip download --quiet --disable-pip-version-check --no-deps \
        --no-binary "${spec%%==*}" --dest "$work/download" "$spec"
    unpack "$work"/download/*.tar.gz
    ;;
npm)
    (cd "$work/download" && npm pack --silent "$spec") >/dev/null
    unpack "$work"/download/*.tgz
    find "$root" -mindepth 1 -maxdepth 1 ! -name src ! -name package.json ! -name tsconfig.json \
        -exec rm -rf {} +
    ;;
crate)
    (cd "$work" && cargo info --quiet --registry crates-io "$spec") >/dev/null
    cached=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"${spec/@/-}.crate")
    unpack "${cached[0]}"
    ;;
deb)
    bookworm deb download "$spec"
    dpkg-deb --extract "$work"/download/*.deb "$root"
    root=$(find "$root" -name go.mod -printf '%d\t%h\n' | sort -n | awk -F'\t' 'NR == 1 { print $2 }')
    [[ -n $root ]] || die "$spec holds no go.mod"
    ;;
debsrc)
    bookworm deb-src source --download-only --only-source --tar-only "$spec"
    unpack "$work"/download/*.orig.tar.[gxb]z*
    ;;
*) die "unknown kind '$kind'" ;;
esac

mkdir -p "$dir"
cp -R "$root/." "$dir"
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=corpus GIT_{AUTHOR,COMMITTER}_EMAIL=corpus@example.invalid
export GIT_{AUTHOR,COMMITTER}_DATE=2025-01-01T00:00:00Z
git -C "$dir" init --quiet --initial-branch=main
git -C "$dir" -c core.safecrlf=false add --all --force
git -C "$dir" commit --quiet --message "$spec"
echo "$name $(git -C "$dir" rev-parse --short=12 HEAD)"
