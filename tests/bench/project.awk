# Usage: awk -v root=DIR -f project.awk
# Writes ten packages of a hundred modules each, and a `+RTS -P` report, app.prof, that fits them.

function module_name(m) { return "Part" int(m / 100) ".Area" int(m / 10) % 10 ".Module" m }

function module_path(m,    path) {
    path = module_name(m)
    gsub(/\./, "/", path)
    return "src/" path ".hs"
}

function write_module(m,    file, folder, f) {
    folder = file = root "/package" int(m / 100) "/" module_path(m)
    sub(/\/[^\/]*$/, "", folder)
    if (m % 10 == 0) system("mkdir -p '" folder "'")
    print "module " module_name(m) " where" >file
    for (f = 0; f < FUNCTIONS; f++) {
        printf "\n-- | Advances the table by one round.\nstep%d :: Int -> Table -> Table\n", f >file
        printf "step%d limit table\n  | size table > limit = prune limit table\n", f >file
        printf "  | otherwise = foldr insertRow table (rowsAbove limit table)\n%s\n", LAST_LINE >file
    }
    close(file)
}

function row(depth, label, module, span, ticks) {
    printf "%-72s %-28s %-56s %d 1 0.0 0.0 0.0 0.0 %d %d\n", substr(INDENT, 1, depth) label, module, span,
        ++rows, ticks, 64 * ticks >report
}

function write_report(    i, depth, m, f) {
    printf "\tMon Jan  1 00:00 2024 Time and Allocation Profiling Report  (Final)\n\n\t   app +RTS -P -RTS\n\n" >report
    printf "\ttotal time  = 1.00 secs   (%d ticks @ 1000 us, 1 processor)\n", ROWS / 2 >report
    printf "\ttotal alloc = %d bytes  (excludes profiling overheads)\n\n", 32 * ROWS >report
    printf "%-72s %-28s %-56s no. entries %%time %%alloc %%time %%alloc ticks bytes\n\n", "COST CENTRE", "MODULE", "SRC" >report
    row(0, "MAIN", "MAIN", "<built-in>", 0)
    for (i = 0; i < ROWS; i++) {
        depth = depth < 8 || (depth < 40 && rand() < 0.5) ? depth + 1 : depth - int(rand() * 3)
        m = int(rand() * MODULES)
        f = int(rand() * FUNCTIONS / 2) * 2
        row(depth, "step" f, module_name(m),
            sprintf("%s:(%d,1)-(%d,%d)", module_path(m), 7 * f + 5, 7 * f + 8, length(LAST_LINE)), i % 2)
    }
}

# Half of the functions run.
BEGIN {
    MODULES = 1000; FUNCTIONS = 30; ROWS = 84000
    LAST_LINE = "  where rowsAbove n = filter ((> n) . weight) . toRows"
    INDENT = sprintf("%64s", "")
    report = root "/app.prof"
    srand(1)
    for (m = 0; m < MODULES; m++) write_module(m)
    write_report()
}
