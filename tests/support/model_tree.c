#include "support/model_tree.h"

#include "base/writer.h"
#include "support/scratch.h"

#include <inttypes.h>

static const struct {
    const char *label, *module, *source;
} centres[] = {
    {"MAIN", "MAIN", "<built-in>"},
    {"main", "Main", "app/Main.hs:5:1-40"},
    {"CAF", "GHC.IO.Handle.FD", "<entire-module>"},
    {"CAF:lvl3_r2pV", "Data.Store", "<no location info>"},
    {"load.\\", "Data.Store", "my 2 projects/Store.hs:(10,1)-(14,22)"},
    {"größe", "Data.Store", "источники/Store.hs:20:1-18"},
    {"<&>", "Data.Base64", "src\\Base64.hs:7:1"},
    {"decode.(...)", "Data.Base64", "src\\Base64.hs:9:5-30"},
    {"名前", "Wide", "Wide.hs:1:1-3"},
    {"save", "Data.Store", "Store.hs:30:1-9"},
    {"flush", "Data.Store", "Store.hs:31:1-9"},
    {"get", "Control.Monad.State", "State.hs:2:1-9"},
};

static bool has_child(const ModelTree *tree, int parent, int centre) {
    for (int i = 1; i < tree->count; i++)
        if (tree->rows[i].parent == parent && tree->rows[i].centre == centre)
            return true;
    return false;
}

/* Mostly small, so that many rows print as 0.0%. */
static uint64_t random_cost(Random *random, uint64_t most) {
    return random_below(random, 3) ? random_below(random, (most >> random_below(random, 12)) + 1)
                                   : 0;
}

ModelTree tree_random(uint64_t seed, uint64_t most_ticks) {
    Random random = {seed};
    ModelTree tree = {.rows[0].own = {1, 8, 0}, .count = 1};
    for (uint64_t tries = 2 + random_below(&random, TREE_CAPACITY - 2); tries--;) {
        int parent = tree.count - 1;
        while (parent && (random_below(&random, 5) < 2 || tree.rows[parent].depth > 20))
            parent = tree.rows[parent].parent;
        int centre = 1 + (int)random_below(&random, COUNT_OF(centres) - 1);
        if (!has_child(&tree, parent, centre))
            tree.rows[tree.count++] =
                (TreeRow){tree.rows[parent].depth + 1,
                          parent,
                          centre,
                          {random_cost(&random, most_ticks), 8 * random_cost(&random, 1ULL << 34),
                           random_cost(&random, 1ULL << 40)}};
    }
    for (int i = tree.count; i--;) {
        for (int metric = 0; metric < 3; metric++) {
            tree.rows[i].total[metric] += tree.rows[i].own[metric];
            if (i)
                tree.rows[tree.rows[i].parent].total[metric] += tree.rows[i].total[metric];
        }
    }
    return tree;
}

static const char *finish(Writer *writer) {
    const char *text = copy_text(writer_contents(writer));
    writer_free(writer);
    return text;
}

static void write_cell(Writer *out, int indent, const char *text, size_t width) {
    size_t used = (size_t)indent;
    for (const char *byte = text; *byte; byte++)
        used += (*byte & 0xC0) != 0x80;
    write_format(out, "%*s%s%*s", indent, "", text, (int)(width - used), "");
}

static void write_names(Writer *out, int indent, const char *const cells[3], ReportStyle style) {
    write_cell(out, indent, cells[0], 40);
    write_cell(out, 0, cells[1], 21);
    if (style.has_source)
        write_cell(out, 0, cells[2], 40);
}

static double percent(const ModelTree *tree, const uint64_t *costs, int metric) {
    return 100.0 * (double)costs[metric] / (double)tree->rows[0].total[metric];
}

const char *tree_as_report(const ModelTree *tree, ReportStyle style) {
    Writer out = {0};
    write_format(&out,
                 "\tSun Jan  3 09:00 2027 Time and Allocation Profiling Report  (Final)\n\n"
                 "\t   app +RTS -p -RTS\n\n"
                 "\ttotal time  =        1.00 secs   (%" PRIu64 " ticks @ 1000 us, 1 processor)\n"
                 "\ttotal alloc = %s bytes  (excludes profiling overheads)\n\n",
                 tree->rows[0].total[0], number_grouped(tree->rows[0].total[1], 0).text);
    write_names(&out, 0, (const char *[]){"COST CENTRE", "MODULE", "SRC"}, style);
    write_format(&out, "   no.     entries  %%time %%alloc   %%time %%alloc%s\n\n",
                 style.has_counts ? "  ticks     bytes" : "");
    for (int i = 0; i < tree->count; i++) {
        const TreeRow *row = &tree->rows[i];
        write_names(&out, row->depth,
                    (const char *[]){centres[row->centre].label, centres[row->centre].module,
                                     centres[row->centre].source},
                    style);
        write_format(&out, "%6d %11" PRIu64 "  %5.1f  %5.1f   %5.1f  %5.1f", 100 + i, row->own[2],
                     percent(tree, row->own, 0), percent(tree, row->own, 1),
                     percent(tree, row->total, 0), percent(tree, row->total, 1));
        if (style.has_counts)
            write_format(&out, "  %5" PRIu64 " %9" PRIu64, row->own[0], row->own[1]);
        write_byte(&out, '\n');
    }
    return finish(&out);
}

static void write_json_text(Writer *out, const char *key, const char *text) {
    write_format(out, "\"%s\": \"", key);
    for (; *text; text++)
        write_format(out, *text == '\\' ? "\\%c" : "%c", *text);
    write_text(out, "\", ");
}

const char *tree_as_json(const ModelTree *tree) {
    Writer out = {0};
    write_format(&out,
                 "{\n\"program\": \"app\",\n\"arguments\": [\"./app\"],\n\"total_time\":  1.00,\n"
                 "\"total_ticks\": %" PRIu64 ",\n\"tick_interval\": 1000,\n\"total_alloc\":%" PRIu64
                 ",\n\"cost_centres\": [\n",
                 tree->rows[0].total[0], tree->rows[0].total[1]);
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        write_format(&out, "%s{\"id\": %zu, ", i ? ", " : "", i + 1);
        write_json_text(&out, "label", centres[i].label);
        write_json_text(&out, "module", centres[i].module);
        write_json_text(&out, "src_loc", centres[i].source);
        write_text(&out, "\"is_caf\": false}");
    }
    write_text(&out, "]\n,\n\"profile\": ");
    for (int i = 0; i < tree->count; i++) {
        const TreeRow *row = &tree->rows[i];
        write_format(&out,
                     "{\"id\": %d, \"entries\": %" PRIu64 ", \"alloc\": %" PRIu64
                     ", \"ticks\": %" PRIu64 ", \"children\": [",
                     row->centre + 1, row->own[2], row->own[1], row->own[0]);
        int next_depth = i + 1 < tree->count ? row[1].depth : 0;
        for (int depth = row->depth; depth >= next_depth; depth--)
            write_text(&out, depth == next_depth && depth ? "]}\n," : "]}\n");
    }
    write_text(&out, "}\n");
    return finish(&out);
}

const char *tree_stack(const ModelTree *tree, int row) {
    const char *stack = "";
    for (; row; row = tree->rows[row].parent)
        stack = format_text(";%s.%s%s", centres[tree->rows[row].centre].module,
                            centres[tree->rows[row].centre].label, stack);
    return format_text("MAIN%s", stack);
}

const char *tree_as_folded(const ModelTree *tree, int metric) {
    Writer out = {0};
    for (int i = 0; i < tree->count; i++)
        if (tree->rows[i].own[metric])
            write_format(&out, "%s %" PRIu64 "\n", tree_stack(tree, i), tree->rows[i].own[metric]);
    return finish(&out);
}
