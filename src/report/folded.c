/* Folded stacks: a line for each stack that has cost of its own. */
#include "base/escape.h"
#include "report/report.h"
#include "view/chart.h"

typedef struct {
    const Report *report;
    const Trie *trie;
    Writer *out;
    Writer names;        /* each frame's name as it is written, with a `;` after it */
    size_t *name_starts; /* by frame, and one more for the end */
} Folder;

static void prepare_names(Folder *folder) {
    static const Escapes separators = {{[';'] = ":"}};
    const Names *names = folder->report->subject->names;
    folder->name_starts = NEW_ZEROED(size_t, names->count + 1);
    for (size_t frame = 0; frame < names->count; frame++) {
        write_escaped(&folder->names, names->items[frame].shown, &separators);
        if (folder->report->annotations)
            write_text(&folder->names, origin_annotation(names->items[frame].origin));
        write_byte(&folder->names, ';');
        folder->name_starts[frame + 1] = folder->names.size;
    }
}

static Slice name_of(const Folder *folder, NodeId node) {
    const size_t *start = &folder->name_starts[folder->trie->nodes[node].frame];
    return (Slice){writer_contents(&folder->names).data + start[0], start[1] - start[0]};
}

static bool has_own_cost(const Folder *folder, NodeId node) {
    Metric metric = folder->report->subject->metric;
    const uint64_t *base = folder->trie->own[base_column(metric)];
    return folder->trie->own[metric][node] || (base && base[node]);
}

/* `stack` ends in a `;` unless it is empty. That needs a name, or inferno would drop its cost. */
static void write_line(const Folder *folder, Slice stack, NodeId node, uint64_t cost) {
    const Subject *subject = folder->report->subject;
    if (slice_starts_with(stack, "#") && !is_digit(stack.data[1]))
        write_byte(folder->out, ' '); /* or it would be read as a comment */
    write_slice(folder->out, stack.size ? slice_take(stack, stack.size - 1) : SLICE("(no frame)"));
    write_byte(folder->out, ' ');
    if (subject->profile->is_comparison) {
        write_numeral(folder->out,
                      measure_plain(subject_measure(subject),
                                    folder->trie->own[base_column(subject->metric)][node]));
        write_byte(folder->out, ' ');
    }
    write_numeral(folder->out, measure_plain(subject_measure(subject), cost));
    write_byte(folder->out, '\n');
}

/* Spells a stack from scratch, which suits any order of nodes and either direction. */
static void spell_stack(const Folder *folder, NodeId leaf, Writer *stack) {
    size_t size = 0;
    for (NodeId node = leaf; node != NODE_ROOT; node = folder->trie->nodes[node].parent)
        size += name_of(folder, node).size;
    stack->size = 0;
    char *text = writer_reserve(stack, size);
    for (NodeId node = leaf; node != NODE_ROOT; node = folder->trie->nodes[node].parent) {
        Slice name = name_of(folder, node);
        size_t at = folder->report->reverse ? stack->size : size - stack->size - name.size;
        memcpy(text + at, name.data, name.size);
        stack->size += name.size;
    }
}

/* Depth first, the text of a node's parent is always still at the start of `stack`. */
static void write_tree(const Folder *folder) {
    const Trie *trie = folder->trie;
    NodeId *order = trie_preorder(trie);
    size_t *stack_sizes = NEW_ZEROED(size_t, trie->count);
    Writer stack = {0};
    for (size_t i = 0; i < trie->count; i++) {
        NodeId node = order[i];
        if (node != NODE_ROOT && !folder->report->reverse) {
            stack.size = stack_sizes[trie->nodes[node].parent];
            write_slice(&stack, name_of(folder, node));
            stack_sizes[node] = stack.size;
        }
        if (!has_own_cost(folder, node))
            continue;
        if (folder->report->reverse)
            spell_stack(folder, node, &stack);
        write_line(folder, writer_contents(&stack), node,
                   trie->own[folder->report->subject->metric][node]);
    }
    writer_free(&stack);
    free(stack_sizes);
    free(order);
}

static void write_timeline(const Folder *folder, const Timeline *timeline) {
    Writer stack = {0};
    for (size_t lane = 0; lane < timeline->lanes.count; lane++) {
        for (size_t i = 0; i < timeline->lanes.items[lane].stretches.count; i++) {
            const Stretch *stretch = &timeline->lanes.items[lane].stretches.items[i];
            spell_stack(folder, stretch->node, &stack);
            if (stretch->cost)
                write_line(folder, writer_contents(&stack), stretch->node, stretch->cost);
        }
    }
    writer_free(&stack);
}

void report_folded(const Report *report, Writer *out) {
    Folder folder = {.report = report, .trie = &report->subject->profile->trie, .out = out};
    prepare_names(&folder);
    if (chart_has_order(report->subject))
        write_timeline(&folder, &report->subject->profile->timeline);
    else
        write_tree(&folder);
    writer_free(&folder.names);
    free(folder.name_starts);
}
