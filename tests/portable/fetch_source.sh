#!/bin/sh
# Usage: fetch_source.sh PACKAGE FOLDER
# Unpacks the upstream source of one of this system's packages. apt keeps its lists of sources
# beside FOLDER, so the system's own settings stay as they are.
set -eu
state=$(dirname "$2")/apt

own_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/parts" \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

mkdir -p "$state/lists/partial" "$state/parts" "$state/cache" "$2"
. /etc/os-release
# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Created-By: Packages' 'Component: main' "Release: $VERSION_CODENAME" |
    grep -E '/(debian|ubuntu|ubuntu-ports)/? ' | sort -u >"$state/sources.list"
own_apt update
cd "$2"
own_apt source --download-only "$1"
rm -f ./*.asc
tar --strip-components 1 -xf ./*.orig.tar.*
