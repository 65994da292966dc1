/* Samples and calls drawn from the benchmark's tree, as perf, GHC's eventlog and XRay record them.
 */
#include "base/memory.h"
#include "bench/events.h"
#include "bench/tree.h"

enum { THREADS = 2, TICK = 1000000 };

void print_perf(const BenchTree *tree, uint32_t amount, Writer *out) {
    Random random = {3};
    Writer *lines = NEW_ZEROED(Writer, tree->centres);
    for (uint32_t centre = 0; centre < tree->centres; centre++)
        write_format(&lines[centre],
                     "\t    7f3a%08x doc::reader::%s+0x%x (/usr/lib/libdoc.so.%u)\n", centre * 4096,
                     bench_centre_names(centre).label, centre % 200, centre % 3);
    for (uint32_t i = 0; i < amount; i++) {
        write_format(out, "bench %u %u.%06u:    %d cpu-clock:ppp: \n", 4000 + i % THREADS,
                     100 + i / THREADS / 1000, i / THREADS % 1000 * 1000, TICK);
        for (uint32_t row = bench_sample_row(tree, &random); row; row = tree->rows[row].parent)
            write_slice(out, writer_contents(&lines[tree->rows[row].centre]));
        write_byte(out, '\n');
    }
    for (uint32_t centre = 0; centre < tree->centres; centre++)
        writer_free(&lines[centre]);
    free(lines);
}

enum { CENTRE = 161, SAMPLE = 167, BEGIN = 168 };

static void write_centre(Writer *block, uint32_t centre) {
    CentreNames names = bench_centre_names(centre);
    open_event(block, CENTRE, 0);
    write_big_endian(block, 8 + strlen(names.label) + strlen(names.module) + strlen(names.source),
                     2);
    write_big_endian(block, centre + 1, 4);
    write_format(block, "%s%c%s%c%s%c%c", names.label, 0, names.module, 0, names.source, 0, 0);
}

static void write_sample(Writer *block, const BenchTree *tree, uint32_t row, uint64_t number) {
    open_event(block, SAMPLE, (number / THREADS + 1) * TICK);
    write_big_endian(block, 13 + 4 * (uint64_t)tree->rows[row].depth, 2);
    write_big_endian(block, number % THREADS, 4);
    write_big_endian(block, number / THREADS + 1, 8);
    write_big_endian(block, tree->rows[row].depth, 1);
    for (; row; row = tree->rows[row].parent)
        write_big_endian(block, tree->rows[row].centre + 1, 4);
}

void print_eventlog(const BenchTree *tree, uint32_t amount, Writer *out) {
    write_text(out, "hdrbhetb");
    write_event_type(out, BLOCK, 14);
    write_event_type(out, CENTRE, VARIABLE);
    write_event_type(out, SAMPLE, VARIABLE);
    write_event_type(out, BEGIN, 8);
    write_text(out, "hetehdredatb");
    Writer block = {0};
    open_event(&block, BEGIN, 0);
    write_big_endian(&block, TICK, 8);
    for (uint32_t centre = 0; centre < tree->centres; centre++)
        write_centre(&block, centre);
    Random random = {4};
    for (uint64_t i = 0; i < amount; i++) {
        write_sample(&block, tree, bench_sample_row(tree, &random), i);
        if (block.size > BLOCK_SIZE || i + 1 == amount)
            flush_block(&block, GLOBAL, (i / THREADS + 1) * TICK, out);
    }
    write_big_endian(out, 0xFFFF, 2);
    writer_free(&block);
}

static void write_call_record(Writer *out, bool is_exit, uint32_t centre, uint64_t *time) {
    *time += 40 + centre % 900;
    uint64_t record[4] = {(uint64_t)is_exit << 24 | (uint64_t)(centre + 1) << 32, *time, 4000};
    write_slice(out, (Slice){(const char *)record, sizeof record});
}

/* A basic-mode log of one thread that runs through the whole tree again and again. */
void print_xray(const BenchTree *tree, uint32_t amount, Writer *out) {
    uint64_t header[4] = {3, 1000000000};
    write_slice(out, (Slice){(const char *)header, sizeof header});
    uint64_t time = 0;
    for (uint32_t i = 0; i < amount; i++) {
        uint32_t row = i % tree->count;
        write_call_record(out, false, tree->rows[row].centre, &time);
        bool is_last = row + 1 == tree->count || i + 1 == amount;
        uint32_t next_depth = is_last ? 0 : tree->rows[row + 1].depth;
        for (uint32_t depth = tree->rows[row].depth + 1; depth-- > next_depth;
             row = tree->rows[row].parent)
            write_call_record(out, true, tree->rows[row].centre, &time);
    }
}
