#!/bin/sh
# Record the sample profiles again: regenerate.sh [KIND...] (default: all). Needs GHC 9.10 as `ghc`.
# Programs are built and run by relative names, so that no local path reaches a profile.
set -eu

kinds="prof eventlog leak ticky pool timings perf xray"
samples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# Work in a fresh copy of one program's source.
enter_copy_of() {
    cd "$(mktemp -d "$scratch/XXXXXX")"
    cp -R "$samples/$1/." .
}

# The Prelude has foldl' only from GHC 9.10, so the programs still import it.
compile() {
    ghc -Wall -Wno-unused-imports -O -rtsopts "$@" Main.hs
}

build_logstats() {
    compile -v0 -prof -fprof-auto -fprof-cafs "$@" -o logstats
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

build_leak() {
    enter_copy_of leak
    compile -v0 "$@" -o leak
}

# take_censuses RTS-FLAG...
take_censuses() {
    ./leak +RTS "$@" -i0.025 -l-au -RTS >output.txt
}

# keep_leak SAMPLE EXTENSION...
keep_leak() {
    name=$1
    shift
    for extension; do
        cp "leak.$extension" "$samples/leak/$name.$extension"
    done
}

record_leak() {
    build_leak
    take_censuses -hT
    keep_leak closure-types hp eventlog

    build_leak -finfo-table-map -fdistinct-constructor-tables
    take_censuses -hi
    keep_leak info-tables eventlog

    build_leak -prof -fprof-auto -threaded
    take_censuses -P -hc
    keep_leak cost-centres prof hp eventlog
}

# The runtime writes the counters to a report or to the eventlog, never to both.
record_ticky() {
    build_leak -ticky -ticky-allocd
    ./leak +RTS -rleak.ticky -RTS >output.txt
    ./leak +RTS -l-auT -RTS >output.txt
    keep_leak counters ticky eventlog
}

record_pool() {
    enter_copy_of pool
    compile -v0 -threaded -o pool
    for cores in 1 2; do
        ./pool +RTS "-N$cores" -l -sstats.txt -RTS >output.txt
        cp pool.eventlog "$samples/pool/n$cores.eventlog"
        cp stats.txt "$samples/pool/n$cores-stats.txt"
    done
}

record_timings() {
    enter_copy_of logstats
    compile -ddump-timings -o logstats >timings.txt 2>passes.txt
    cp timings.txt "$samples/logstats-build/"

    # The log holds GHC's command line, where the `ghc` script would put absolute paths.
    # GHC 9.10.3 can hang if it links while it writes an eventlog.
    enter_copy_of logstats
    ln -s "$(ghc --print-libdir)/.." ghc
    "ghc/bin/ghc-$(ghc --numeric-version)" -Bghc/lib -O -ddump-timings -j2 -no-link Main.hs \
        +RTS -l-asu -olghc.eventlog -RTS >timings.txt 2>passes.txt
    gzip -9n <ghc.eventlog >"$samples/logstats-build/ghc.eventlog.gz"
}

# Every call keeps its own frame, except the one tail call that the source asks for.
build_mandel() {
    clang -Wall -Wextra -O1 -fno-inline -fno-omit-frame-pointer -fno-optimize-sibling-calls \
        -pthread mandel.c "$@" -o mandel
}

build_mandel_with_xray() {
    build_mandel -fxray-instrument -fxray-instruction-threshold=1 "$@"
}

record_perf() {
    enter_copy_of native
    build_mandel
    perf record -q -g -e cpu-clock -F 997 --no-buildid-cache ./mandel >output.txt
    perf script >script.txt
    # perf always prints the program's absolute path.
    sed "s|($(pwd -P)/|(/usr/local/bin/|" script.txt >"$samples/mandel.perf"
}

record_xray() {
    enter_copy_of native
    build_mandel_with_xray
    XRAY_OPTIONS="patch_premain=true xray_mode=xray-basic xray_logfile_base=basic." \
        XRAY_BASIC_OPTIONS="func_duration_threshold_us=0" ./mandel >output.txt
    cat basic.mandel.* >"$samples/mandel-basic.xray"
    llvm-xray stack --all-stacks --stack-format=flame --instr_map=mandel \
        "$samples/mandel-basic.xray" >"$samples/mandel-stacks.txt"

    build_mandel_with_xray flight_recorder.c
    XRAY_OPTIONS="xray_logfile_base=fdr." ./mandel >output.txt
    cat fdr.mandel.* >"$samples/mandel-fdr.xray"
}

for kind in ${*:-$kinds}; do
    case " $kinds " in
    *" $kind "*) "record_$kind" ;;
    *)
        echo "usage: $0 [KIND...], of: $kinds" >&2
        exit 2
        ;;
    esac
done
