#!/bin/sh
# Usage: bench.sh BUILD [SECTION...]
# Makes inputs in BUILD/bench-inputs, races ghcflame against its peers, and prints Markdown tables.
# REPORT=app.prof also times a real `+RTS -P` report. docs/performance.md explains the figures.
set -eu
build=$1
shift
ghcflame=$build/ghcflame
inputs=$build/bench-inputs
mkdir -p "$inputs"

# input FORMAT SHAPE ROWS [AMOUNT]: prints the path of that input, which it makes once.
# It waits for the disk, since writing the file back would take a core from the race.
input() {
    path=$inputs/$(echo "$*" | tr ' ' -)
    [ -f "$path" ] || { "$build/generate" "$@" >"$path.part" && mv "$path.part" "$path" && sync "$path"; }
    echo "$path"
}

# installed COMMAND: prints the command if each of its programs is on PATH.
installed() {
    echo "$1" | tr '|' '\n' | while read -r program _; do
        command -v "$program" >/dev/null || exit 1
    done && echo "$1" || true
}

table() {
    printf '\n### %s\n\n' "$1"
    echo "| Work | Input | ghcflame | Memory | $2 | Ratio | \`wc -l\` | Goal |"
    echo '|---|--:|--:|--:|--:|--:|--:|---|'
}

# row LABEL FILE COMMAND PEER GOAL
# GOAL is an awk condition on ratio (the peer's time over ours), floor (ours over wc's), growth (ours
# over the previous row's) and mb. It is printed with the verdict.
previous=1
row() {
    figures=$("$build/race" "$3" "$(installed "$4")" "wc -l $2")
    echo "$figures" | awk -v label="$1" -v bytes="$(wc -c <"$2")" -v goal="$5" -v previous="$previous" '
        function ms(t) { return t == 0 ? "" : sprintf(t < 100 ? "%.1f ms" : "%.0f ms", t) }
        { mb = $2; ratio = $3 / $1; floor = $1 / $5; growth = $1 / previous
          verdict = goal ~ /ratio/ && $3 == 0 ? "not run" : ('"${5:-1}"') ? "met" : "**missed**"
          gsub(/ &&/, ",", goal); sub(/growth/, sprintf("growth %.1f", growth), goal)
          printf "| %s | %s | %s | %.0f MB | %s | %s | %s | %s |\n", label,
              bytes < 1e6 ? sprintf("%.0f kB", bytes / 1e3) : sprintf("%.0f MB", bytes / 1e6), ms($1), mb,
              ms($3), $3 ? sprintf("%.1fx", ratio) : "", ms($5), goal ? goal ": " verdict : "" }'
    previous=${figures%% *}
}

# report LABEL FILE FLAGS GOAL
report() {
    row "$1" "$2" "$ghcflame --alloc $3 $2" "inferno-collapse-ghcprof --bytes $2 | inferno-flamegraph $3" "$4"
}

alone() {
    row "$1" "$2" "$ghcflame $3 $2" "" "$4"
}

typical=$(input prof typical 84000)

bench_reports() {
    table "GHC reports" inferno
    report "small" "$(input prof typical 280)" "" "ratio >= 2"
    if [ -n "${REPORT:-}" ]; then
        report "real" "$REPORT" "" "ratio >= 25 && mb <= 20"
        report "real, reversed" "$REPORT" --reverse "ratio >= 25 && mb <= 32"
    fi
    report "reversed" "$typical" --reverse "ratio >= 25 && mb <= 32"
    report "chart" "$typical" --flamechart ""
    report "typical" "$typical" "" "ratio >= 25 && mb <= 20"
    report "typical, ten times" "$(input prof typical 840000)" "" "ratio >= 30 && mb <= 100 && growth <= 12"
    for shape in deep:8400 wide:84000 names:84000; do
        report "${shape%:*}" "$(input prof "${shape%:*}" "${shape#*:}")" "" ""
        report "${shape%:*}, ten times" "$(input prof "${shape%:*}" "${shape#*:}0")" "" "growth <= 12"
    done
    percent=$(input percent typical 84000)
    row '`-p`' "$percent" "$ghcflame --alloc $percent" "inferno-collapse-ghcprof $percent | inferno-flamegraph" ""
    alone '`-p`, ten times' "$(input percent typical 840000)" --alloc "growth <= 12"
    row "from a pipe" "$typical" "cat $typical | $ghcflame --alloc" \
        "cat $typical | inferno-collapse-ghcprof --bytes | inferno-flamegraph" ""
    [ -f "$typical.gz" ] || gzip -k "$typical"
    row "from gzip" "$typical.gz" "$ghcflame --alloc $typical.gz" \
        "gzip -dc $typical.gz | inferno-collapse-ghcprof --bytes | inferno-flamegraph" ""
}

bench_huge() {
    table "A 2 GB report" ""
    alone "typical, a hundred times" "$(input prof typical 8400000)" --alloc ""
}

bench_json() {
    table "JSON reports" "Same tree as text"
    for rows in 84000 840000; do
        json=$(input json typical $rows)
        row "$rows rows" "$json" "$ghcflame --alloc $json" "$ghcflame --alloc $(input prof typical $rows)" "ratio >= 1"
    done
}

# stacks LABEL FILE GOAL
stacks() {
    row "$1" "$2" "$ghcflame $2" "inferno-flamegraph $2" "$3"
}

bench_stacks() {
    table "Folded stacks" inferno
    stacks "small" "$(input folded typical 280)" ""
    stacks "sorted" "$(input folded typical 84000)" "ratio >= 6 && mb <= 20"
    alone "sorted, ten times" "$(input folded typical 840000)" "" "growth <= 12"
    stacks "shuffled" "$(input shuffled typical 84000)" "ratio >= 5 && mb <= 20"
    alone "shuffled, ten times" "$(input shuffled typical 840000)" "" "growth <= 12"
    stacks "deep" "$(input folded deep 8400)" ""
    stacks "wide" "$(input folded wide 840000)" "ratio >= 3 && mb <= 150"
    stacks "names" "$(input folded names 84000)" ""
    stacks "two counts" "$(input diff typical 84000)" ""
    alone "llvm-xray's stacks" "$(input xray-stacks typical 84000)" "" ""
    if command -v flamegraph.pl >/dev/null; then
        table "Folded stacks beside Perl" flamegraph.pl
        for rows in 280 84000; do
            folded=$(input folded typical $rows)
            row "$rows stacks" "$folded" "$ghcflame $folded" "flamegraph.pl $folded" ""
        done
    fi
}

bench_traces() {
    table "perf, eventlog and XRay" inferno
    perf=$(input perf typical 3000 90000)
    row "perf chart" "$perf" "$ghcflame --flamechart $perf" "" ""
    row "perf" "$perf" "$ghcflame $perf" "inferno-collapse-perf --all $perf | inferno-flamegraph" "ratio >= 4 && mb <= 20"
    alone "perf, ten times" "$(input perf typical 3000 900000)" "" "growth <= 12 && mb <= 20"
    for trace in eventlog:800000 xray:1600000; do
        format=${trace%:*} amount=${trace#*:}
        alone "$format chart" "$(input "$format" typical 3000 "$amount")" --flamechart "floor <= 15 && mb <= 64"
        alone "$format" "$(input "$format" typical 3000 "$amount")" "" "floor <= 8"
        alone "$format, ten times" "$(input "$format" typical 3000 "${amount}0")" "" "growth <= 12 && mb <= 20"
    done
}

bench_activity() {
    table "Scheduler eventlogs" ""
    goal="floor <= 15 && mb <= 100"
    alone "4 capabilities" "$(input workers typical 4 2000000)" "" "$goal"
    alone "4 capabilities, ten times" "$(input workers typical 4 20000000)" "" "$goal && growth <= 12"
    alone "64 capabilities" "$(input workers typical 64 20000000)" "" "$goal"
    alone "a thread and a span name for each request" "$(input requests typical 8 16000000)" "" "$goal"
    alone "a million threads at once" "$(input sleepers typical 8 20000000)" "" "$goal"
}

# hp2ps writes into the current folder.
heap_file() {
    ln -f "$2" "$inputs/heap.hp"
    row "$1" "$2" "$ghcflame $2" "env -C $inputs hp2ps -c heap.hp" "$3"
}

bench_heap() {
    table "Heap profiles" hp2ps
    command -v hp2ps >/dev/null || heap_file() { alone "$1" "$2" "" "$3"; }
    heap_file "small .hp" "$(input hp typical 3000 50)" "ratio >= 8 && mb <= 16"
    heap_file "large .hp" "$(input hp typical 3000 3800)" "ratio >= 25 && mb <= 48"
    alone "eventlog" "$(input censuses typical 3000 1000)" "" "floor <= 10 && mb <= 64"
    alone "eventlog, ten times" "$(input censuses typical 3000 10000)" "" "growth <= 12 && mb <= 64"
    alone "every census" "$(input censuses typical 3000 10000)" "--to series" "mb <= 64"
    alone "a million info tables" "$(input info-tables typical 1000000 100)" "" "mb <= 200"
}

# Writing an output's own bytes is allowed for, as the time that `cat` takes to copy them.
bench_outputs() {
    table "Outputs" SVG
    file=${REPORT:-$typical}
    for output in folded flat graph fractal stacks callers markdown json csv dot callgrind trace; do
        "$ghcflame" --alloc --to $output "$file" >"$inputs/output"
        copying=$("$build/race" "cat $inputs/output")
        row "$output" "$file" "$ghcflame --alloc --to $output $file" "$ghcflame --alloc $file" \
            "\$1 <= 2 * \$3 + ${copying%% *}" | sed 's/\$1 <=.*: /twice SVG and its bytes: /'
        alone "" "$typical" "--alloc --to $output" "" >/dev/null
        alone "$output, ten times" "$(input prof typical 840000)" "--alloc --to $output" "growth <= 12"
    done
    row "diff" "$file" "$ghcflame --alloc --diff $file $file" "$ghcflame --alloc $file" ""
}

bench_images() {
    table "Images" "rsvg-convert on inferno's SVG"
    file=${REPORT:-$typical}
    converter=true
    if command -v inferno-flamegraph >/dev/null; then
        inferno-collapse-ghcprof --bytes "$file" | inferno-flamegraph >"$inputs/inferno.svg" 2>/dev/null
        converter="rsvg-convert $inputs/inferno.svg"
    fi
    for output in png pdf; do
        row $output "$file" "$ghcflame --alloc --to $output $file" "$converter -f $output" "ratio >= 1"
    done
}

bench_batch() {
    table "Batches" "Shell loop over inferno"
    small=$(input prof typical 280)
    mkdir -p "$inputs/many"
    for i in $(seq 1000); do
        ln -f "$small" "$inputs/many/$i.prof"
    done
    echo 'for f in "$1"/*.prof; do inferno-collapse-ghcprof --bytes $f | inferno-flamegraph >$1.site/${f##*/}.peer; done' >"$inputs/loop.sh"
    loop=$(command -v inferno-flamegraph >/dev/null && echo "sh $inputs/loop.sh $inputs/many" || true)
    row "1,000 reports" "$small" "$ghcflame --alloc --batch $inputs/many.site $(echo "$inputs"/many/*.prof)" "$loop" "ratio >= 5"
}

bench_trend() {
    table "Trends" "Reading one after another"
    file=${REPORT:-$typical}
    rm -rf "$inputs/runs" && mkdir "$inputs/runs"
    for i in $(seq 200); do
        ln -s "$(realpath "$file")" "$inputs/runs/$i.prof"
    done
    echo 'for f in "$2"/*.prof; do "$1" --alloc --to flat --top 1 "$f"; done' >"$inputs/in-turn.sh"
    "$ghcflame" --alloc --trend "$inputs/runs" -o "$inputs/trend.svg"
    kilobytes=$(($(wc -c <"$inputs/trend.svg") / 1000))
    row "200 runs" "$file" "$ghcflame --alloc --trend $inputs/runs" "sh $inputs/in-turn.sh $ghcflame $inputs/runs" \
        "ratio >= 1.43 && mb <= 300 && $kilobytes < 5000" | sed 's/ < 5000/ kB of SVG < 5 MB/'
}

bench_source() {
    table "Source of 1,000 modules" "Plain SVG"
    project=$inputs/project
    [ -f "$project/app.prof" ] || awk -v root="$project" -f tests/bench/project.awk
    plain="$ghcflame --source-root $project $project/app.prof"
    row "listing" "$project/app.prof" "$plain --to source" "$plain" "ratio >= 0.5"
    row "embedded" "$project/app.prof" "$plain --embed-source" "$plain" "ratio >= 0.5"
    mkdir -p "$inputs/empty"
    row "plain, beside one that finds no source" "$project/app.prof" "$plain" \
        "$ghcflame --source-root $inputs/empty $project/app.prof" ""
}

bench_viewer() {
    printf '\n### Viewer\n\n'
    "$ghcflame" "${REPORT:-$typical}" -o "$inputs/large.svg"
    "$ghcflame" "$(input prof typical 840000)" -o "$inputs/ten-times.svg"
    "$ghcflame" "$(input perf typical 3000 1000000)" -o "$inputs/million-samples.svg"
    "$ghcflame" "$(input hp typical 3000 3800)" -o "$inputs/heap.svg"
    node tests/bench/viewer.mjs "$inputs/large.svg" "$inputs/ten-times.svg" \
        "$inputs/million-samples.svg" "$inputs/heap.svg"
}

[ $# -gt 0 ] || set -- reports huge json stacks traces activity heap outputs images batch trend source viewer
for section; do
    "bench_$section"
done
