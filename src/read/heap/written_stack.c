#include "read/heap/written_stack.h"

#include "read/heap/bands.h"

#define CUT_MARK "..."

bool written_built_in(Slice label, Frame *frame) {
    const Slice modules[] = {label, SLICE("SYSTEM"), SLICE("MAIN"), SLICE("PROFILING")};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        *frame = (Frame){label, modules[i], SLICE("<built-in>"), FRAME_COST_CENTRE};
        if (frame_is_built_in(frame))
            return true;
    }
    return false;
}

/* Only "Some.Module.CAF" tells its module. */
static Frame frame_of_label(Slice label) {
    Frame frame;
    bool is_capitalised = label.size && is_upper(label.data[0]);
    if (is_capitalised && written_built_in(label, &frame))
        return frame;
    if (is_capitalised && slice_ends_with(label, ".CAF"))
        return (Frame){SLICE("CAF"), slice_take(label, label.size - strlen(".CAF")),
                       SLICE("<entire-module>"), FRAME_COST_CENTRE};
    return (Frame){label, .kind = FRAME_PLAIN};
}

static bool ends_in_operator(Slice label) {
    bool is_lambda = slice_ends_with(label, ".\\");
    return !is_lambda && strchr("!#$%&*+./<=>?@\\^|-~:", slice_end(label)[-1]);
}

/* Whether the slash between these belongs to an operator, as in </>, // or an instance's $c/=. */
static bool is_within_label(Slice before, Slice after) {
    if (!before.size || !after.size)
        return true;
    bool doubles = after.data[0] == '/';
    if (slice_ends_with(before, "$c"))
        return doubles || after.data[0] == '=';
    if (slice_ends_with(before, "<") || slice_ends_with(before, "</"))
        return doubles || after.data[0] == '>';
    return doubles && ends_in_operator(before);
}

static Slice shift_label(Slice *text) {
    size_t size = 0;
    while (size < text->size &&
           (text->data[size] != '/' ||
            is_within_label(slice_take(*text, size), slice_drop(*text, size + 1))))
        size++;
    Slice label = slice_take(*text, size);
    *text = slice_drop(*text, size + 1);
    return label;
}

NodeId written_stack_node(WrittenStacks *stacks, Slice text) {
    Profile *profile = stacks->profile;
    if (!stacks->main)
        stacks->main = band_child(profile, NODE_ROOT, frame_of_label(SLICE("MAIN")));
    if (slice_is(text, "MAIN"))
        return stacks->main;
    bool is_cut = slice_ends_with(text, CUT_MARK);
    while (text.size && stacks->labels.count < MAX_DEPTH - 2)
        ARRAY_PUSH(stacks->labels, shift_label(&text));
    is_cut = is_cut || text.size;
    if (is_cut && !stacks->cut)
        stacks->cut = band_group(profile, stacks->main,
                                 SLICE(FRAME_CUT_LABEL ": give the run's .prof file too)"));
    if (is_cut && stacks->labels.count > 1)
        stacks->labels.count--; /* part of a name would pass for another function */
    NodeId node = is_cut ? stacks->cut : stacks->main;
    while (stacks->labels.count)
        node = band_child(profile, node, frame_of_label(ARRAY_POP(stacks->labels)));
    return node;
}
