#!/bin/sh
# Usage: portable_test.sh BUILD    from the project's root, after cross.mk
# Holds the programs for musl and arm64 to the native one's bytes. They have none of the optional
# libraries, so they also show what is said about those.
set -eu
build=$1
project=$PWD
musl=$build/portable/$(uname -m)-linux-musl/ghcflame
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
. tests/support/expect.sh

native() { "$build/ghcflame" "$@"; }
musl() { "$musl" "$@"; }
arm64() { qemu-aarch64 "$build/portable/aarch64-linux-musl/ghcflame" "$@"; }

list_jobs() {
    grep -v '^#' "$project/tests/portable/jobs.txt"
    find -- * -type f | grep -E '\.(prof|eventlog|gz|hp|ticky|perf|xray)$|(stacks|timings)\.txt$' | sort
}

# run_jobs PROGRAM: leaves each job's results in $SCRATCH/PROGRAM, named after the job.
run_jobs() {
    OUT=$SCRATCH/$1
    mkdir "$OUT"
    list_jobs | while read -r job; do
        result=$OUT/$(printf %s "$job" | tr -c 'a-zA-Z0-9.=-' _)
        status=0
        eval "$1 $job" </dev/null >"$result.out" 2>"$result.err" || status=$?
        echo $status >"$result.status"
    done
}

cd samples
iconv -f UTF-8 -t UTF-16 logstats.prof >"$SCRATCH/utf16.prof"
printf 'main;λ→;naïve 3\nmain;漢字;\377 2\nmain;zeta 1\n' >"$SCRATCH/unicode.folded"
# Long enough to be read on a second thread.
awk 'BEGIN { for (i = 0; i < 150000; i++) print "main;step" i % 97 ";leaf" i % 1009, i % 13 + 1 }' |
    gzip -1 >"$SCRATCH/long.folded.gz"

run_jobs native
expect "the jobs that fail" "1 2 2 2 2 3" "$(grep -hv '^0$' "$SCRATCH"/native/*.status | sort | xargs)"
for program in musl arm64; do
    run_jobs $program
    expect "$program's differences" "" "$(cd "$SCRATCH" && diff -rq native $program)"
done

for format in png pdf; do
    expect_failure "PNG and PDF need librsvg" "$musl" logstats.prof -o "$SCRATCH/a.$format"
    expect "a $format without librsvg" "" "$(find "$SCRATCH" -name "a.$format*")"
done
expect_failure "--instr-map needs libelf" "$musl" --instr-map "$musl" mandel-basic.xray

clang -O1 -fno-inline -fno-optimize-sibling-calls \
    -fxray-instrument -fxray-instruction-threshold=1 -pthread \
    -Drender_band=_Z11render_bandv native/mandel.c -o "$SCRATCH/mandel"
# build_and_fold SETTING: one build folder serves both, as when a library is installed later.
build_and_fold() {
    "${MAKE:-make}" -s -j2 -C "$project" BUILD="$build/portable/native" CFLAGS=-O0 "$1" &&
        "$build/portable/native/ghcflame" --instr-map "$SCRATCH/mandel" --to folded mandel-basic.xray 2>&1
}
expect "warnings without a demangler" 1 \
    "$(build_and_fold WITH_DEMANGLER=no | grep -c '_Z11render_bandv stay mangled')"
expect "the root with one" "render_band()" \
    "$(build_and_fold WITH_DEMANGLER=yes | grep -o -e '^render_band()' -e mangled | sort -u)"

echo "musl and arm64 give the native bytes in $(list_jobs | wc -l) jobs; arm64 macOS compiles and links."
