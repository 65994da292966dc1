#!/bin/sh
# Record the sample profiles again: regenerate.sh [prof] [eventlog] (default: all).
# Programs are built and run by relative names, so that no local path reaches a profile.
set -eu

samples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# Work in a fresh copy of one program's source.
enter_copy_of() {
    cd "$(mktemp -d "$scratch/XXXXXX")"
    cp -R "$samples/$1/." .
}

build_logstats() {
    ghc -v0 -Wall -O -prof -fprof-auto -fprof-cafs -rtsopts "$@" Main.hs -o logstats
}

# profile_logstats RTS-FLAG SAMPLE
profile_logstats() {
    ./logstats +RTS "$1" -RTS >output.txt
    cp logstats.prof "$samples/$2"
}

record_prof() {
    enter_copy_of logstats
    build_logstats
    profile_logstats -P logstats.prof
    profile_logstats -p logstats-percent.prof
    profile_logstats -pj logstats-json.prof

    mv output.txt output-before.txt
    patch -s -p1 <fix.patch
    build_logstats
    profile_logstats -P logstats-fixed.prof
    cmp output-before.txt output.txt
}

record_eventlog() {
    enter_copy_of logstats
    build_logstats -threaded
    ./logstats +RTS -N2 -p -hc -l-au -RTS >output.txt
    cp logstats.eventlog "$samples/"
}

[ $# -gt 0 ] || set -- prof eventlog
for kind; do
    case $kind in
    prof | eventlog) "record_$kind" ;;
    *)
        echo "usage: $0 [prof] [eventlog]" >&2
        exit 2
        ;;
    esac
done
