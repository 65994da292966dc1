/* Folded stacks: a line for each stack that has cost of its own. */
#include "base/escape.h"
#include "report/report.h"
#include "view/chart.h"
#include "view/figures.h"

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
    const Subject *subject = folder->report->subject;
    return subject->column->own[node] || (subject->base && subject->base->own[node]);
}

/* `stack` ends in a `;` unless it is empty. That needs a name, or inferno would drop its cost. */
static void write_line(const Folder *folder, Slice stack, NodeId node, uint64_t cost) {
    const Subject *subject = folder->report->subject;
    if (slice_starts_with(stack, "#") && !is_digit(stack.data[1]))
        write_byte(folder->out, ' '); /* or it would be read as a comment */
    write_slice(folder->out, stack.size ? slice_take(stack, stack.size - 1) : SLICE("(no frame)"));
    write_byte(folder->out, ' ');
    if (subject->base) {
        write_numeral(folder->out, figure_plain(subject_metric(subject), subject->base->own[node]));
        write_byte(folder->out, ' ');
    }
    write_numeral(folder->out, figure_plain(subject_metric(subject), cost));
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
                   folder->report->subject->column->own[node]);
    }
    writer_free(&stack);
    free(stack_sizes);
    free(order);
}

/* Samples of one stack that follow each other without a pause share a line. */
static void write_track(const Folder *folder, const Samples *samples) {
    Writer stack = {0};
    uint64_t cost = 0;
    for (const Sample *sample = samples->items; sample < ARRAY_END(*samples); sample++) {
        cost += sample->cost;
        bool goes_on = sample + 1 < ARRAY_END(*samples) && sample[1].node == sample->node &&
                       sample[1].start == sample->end;
        if (goes_on || !cost)
            continue;
        spell_stack(folder, sample->node, &stack);
        write_line(folder, writer_contents(&stack), sample->node, cost);
        cost = 0;
    }
    writer_free(&stack);
}

void report_folded(const Report *report, Writer *out) {
    Folder folder = {.report = report, .trie = &report->subject->profile->trie, .out = out};
    prepare_names(&folder);
    const Profile *profile = report->subject->profile;
    bool is_in_order = report->in_order && chart_has_order(report->subject);
    for (size_t i = 0; is_in_order && i < profile->tracks.count; i++)
        if (profile->tracks.items[i].metric == subject_metric(report->subject))
            write_track(&folder, &profile->tracks.items[i].samples);
    if (!is_in_order)
        write_tree(&folder);
    writer_free(&folder.names);
    free(folder.name_starts);
}
