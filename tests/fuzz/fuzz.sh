#!/bin/sh
# Usage: fuzz.sh BUILD SECONDS FORMAT...
# Fuzzes each reader in turn, from seeds made of samples/. A finding is left in BUILD/findings.
set -eu
build=$1 seconds=$2
shift 2
ghcflame=$build/../ghcflame

# libFuzzer reads only the start of a long seed, so each format also gets a tiny whole file.
seed() {
    cp "$@" "$corpus/"
}

tiny() {
    for kind; do
        "$build/../generate" "$kind" typical 12 20 >"$corpus/tiny-$kind"
    done
}

seed_format() {
    case $1 in
    prof) seed samples/logstats.prof samples/logstats-percent.prof && tiny prof percent ;;
    json) seed samples/logstats-json.prof && tiny json ;;
    eventlog) seed samples/logstats.eventlog samples/leak/counters.eventlog samples/pool/n2.eventlog && tiny eventlog workers requests censuses info-tables ;;
    hp) seed samples/leak/*.hp && tiny hp ;;
    perf) seed samples/mandel.perf && tiny perf ;;
    xray) seed samples/mandel-basic.xray samples/mandel-fdr.xray && tiny xray ;;
    xray-stacks) seed samples/mandel-stacks.txt && tiny xray-stacks ;;
    timings) seed samples/logstats-build/timings.txt ;;
    ticky) seed samples/leak/counters.ticky ;;
    folded) "$ghcflame" samples/logstats.prof -o "$corpus/seed.folded" && tiny shuffled ;;
    diff) "$ghcflame" --diff samples/logstats.prof samples/logstats-fixed.prof -o "$corpus/seed.folded" && tiny diff ;;
    detect) for each in prof json eventlog hp perf xray xray-stacks timings ticky folded; do seed_format $each; done ;;
    esac
}

mkdir -p "$build/findings"
for format; do
    corpus=$build/corpus/$format
    mkdir -p "$corpus"
    seed_format "$format"
    echo "Fuzzing $format for $seconds s"
    FUZZ_FORMAT=$format "$build/fuzz" -max_total_time="$seconds" -timeout=20 -max_len=10000 \
        -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$build/findings/$format-" "$corpus"
done
