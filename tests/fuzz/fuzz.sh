#!/bin/sh
# Usage: fuzz.sh BUILD SECONDS FORMAT...
# Fuzzes each reader in turn, from seeds made of samples/. A finding is left in BUILD/findings.
set -eu
build=$1 seconds=$2
shift 2
ghcflame=$build/../ghcflame

# Whole samples reach the outputs, and their first lines keep the mutations quick.
seed() {
    for file; do
        cp "$file" "$corpus/"
        head -c 3000 "$file" >"$corpus/start-${file##*/}"
    done
}

short_report() {
    awk '/^COST CENTRE.*no\./ { tree = NR } !tree || NR < tree + 12' "$1" | tr -s ' ' >"$corpus/short-${1##*/}"
}

seed_format() {
    case $1 in
    prof)
        seed samples/logstats.prof samples/logstats-percent.prof
        short_report samples/logstats.prof
        short_report samples/logstats-percent.prof
        ;;
    json) seed samples/logstats-json.prof ;;
    eventlog) seed samples/logstats.eventlog ;;
    perf) seed samples/mandel.perf ;;
    xray) seed samples/mandel-basic.xray samples/mandel-fdr.xray ;;
    xray-stacks) seed samples/mandel-stacks.txt ;;
    folded) "$ghcflame" samples/logstats.prof -o "$corpus/seed.folded" ;;
    diff) "$ghcflame" --diff samples/logstats.prof samples/logstats-fixed.prof -o "$corpus/seed.folded" ;;
    detect) for each in prof json eventlog perf xray xray-stacks folded; do seed_format $each; done ;;
    esac
}

mkdir -p "$build/findings"
for format; do
    corpus=$build/corpus/$format
    mkdir -p "$corpus"
    seed_format "$format"
    echo "Fuzzing $format for $seconds s"
    FUZZ_FORMAT=$format "$build/fuzz" -max_total_time="$seconds" -timeout=20 -max_len=60000 \
        -verbosity=0 -print_final_stats=1 -artifact_prefix="$build/findings/$format-" "$corpus"
done
