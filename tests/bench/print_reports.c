/* The benchmark's tree as GHC's reports. */
#include "bench/tree.h"

#include <inttypes.h>

static double percent(const BenchTree *tree, const uint64_t *costs, int metric) {
    uint64_t whole = tree->rows[0].total[metric];
    return whole ? 100.0 * (double)costs[metric] / (double)whole : 0;
}

static void print_report(const BenchTree *tree, bool has_counts, Writer *out) {
    int label_width = (int)tree->depth + 20;
    int id_width = number_plain(tree->count, 0).size + 1;
    write_format(out,
                 "\tSun Jan  3 09:00 2027 Time and Allocation Profiling Report  (Final)\n\n"
                 "\t   bench +RTS -%c -RTS\n\n"
                 "\ttotal time  = %11.2f secs   (%" PRIu64 " ticks @ 1000 us, 1 processor)\n"
                 "\ttotal alloc = %s bytes  (excludes profiling overheads)\n\n",
                 has_counts ? 'P' : 'p', (double)tree->rows[0].total[0] / 1000,
                 tree->rows[0].total[0], number_grouped(tree->rows[0].total[1], 0).text);
    write_format(out, "%-*s %-38s %-60s %-*s     entries  %%time %%alloc   %%time %%alloc%s\n\n",
                 label_width, "COST CENTRE", "MODULE", "SRC", id_width, "no.",
                 has_counts ? "  ticks     bytes" : "");
    for (uint32_t i = 0; i < tree->count; i++) {
        const BenchRow *row = &tree->rows[i];
        CentreNames names = bench_centre_names(row->centre);
        write_format(out, "%*s%-*s %-38s %-60s %*u %11" PRIu64 "  %5.1f  %5.1f   %5.1f  %5.1f",
                     (int)row->depth, "", label_width - (int)row->depth, names.label, names.module,
                     names.source, id_width, i + 1, row->own[2], percent(tree, row->own, 0),
                     percent(tree, row->own, 1), percent(tree, row->total, 0),
                     percent(tree, row->total, 1));
        if (has_counts)
            write_format(out, "  %5" PRIu64 " %9" PRIu64, row->own[0], row->own[1]);
        write_byte(out, '\n');
    }
}

void print_exact_report(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    print_report(tree, true, out);
}

void print_percent_report(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    print_report(tree, false, out);
}

void print_json(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    write_format(out,
                 "{\n\"program\": \"bench\",\n\"total_ticks\": %" PRIu64
                 ",\n\"tick_interval\": 1000,\n"
                 "\"total_alloc\":%" PRIu64 ",\n\"cost_centres\": [\n",
                 tree->rows[0].total[0], tree->rows[0].total[1]);
    for (uint32_t centre = 0; centre < tree->centres; centre++) {
        CentreNames names = bench_centre_names(centre);
        write_format(out,
                     "%s{\"id\": %u, \"label\": \"%s\", \"module\": \"%s\", \"src_loc\": \"%s\", "
                     "\"is_caf\": false}",
                     centre ? ", " : "", centre + 1, names.label, names.module, names.source);
    }
    write_text(out, "]\n,\n\"profile\": ");
    for (uint32_t i = 0; i < tree->count; i++) {
        const BenchRow *row = &tree->rows[i];
        write_format(out,
                     "{\"id\": %u, \"entries\": %" PRIu64 ", \"alloc\": %" PRIu64
                     ", \"ticks\": %" PRIu64 ", \"children\": [",
                     row->centre + 1, row->own[2], row->own[1], row->own[0]);
        uint32_t next_depth = i + 1 < tree->count ? row[1].depth : 0;
        for (uint32_t depth = next_depth; depth <= row->depth; depth++)
            write_text(out, "]}\n");
        write_text(out, next_depth && next_depth <= row->depth ? "," : "");
    }
    write_text(out, "}\n");
}
