#include "read/eventlog/stacks.h"

#include "base/bytes.h"
#include "transform/transfer.h"

/* The runtime keeps this many frames from the leaf, and does not say whether there were more. */
enum { DEEPEST_STACK = 255, ID_SIZE = 4 };

/* Either frame may be FRAME_NONE. */
typedef struct Centre {
    FrameId defined, stand_in;
} Centre;

static Centre *find_centre(CentreStacks *stacks, Slice id) {
    uint32_t position = intern(&stacks->ids, id, SLICE(""));
    if (position == stacks->centres.count)
        ARRAY_PUSH(stacks->centres, (Centre){FRAME_NONE, FRAME_NONE});
    return &stacks->centres.items[position];
}

bool centre_stacks_define(CentreStacks *stacks, Slice payload) {
    Slice rest = slice_drop(payload, ID_SIZE);
    Frame frame = {.kind = FRAME_COST_CENTRE};
    frame.label = slice_split(&rest, '\0');
    frame.module = slice_split(&rest, '\0');
    if (!rest.size)
        return false;
    frame.source = slice_split(&rest, '\0');
    Centre *centre = find_centre(stacks, slice_take(payload, ID_SIZE));
    if (centre->defined == FRAME_NONE)
        centre->defined = frames_intern(&stacks->reader->profile->frames, &frame);
    stacks->defined_count++;
    return true;
}

bool centre_stacks_find(Slice payload, size_t depth_at, Slice *stack) {
    if (payload.size <= depth_at)
        return false;
    *stack =
        (Slice){payload.data + depth_at + 1, (size_t)ID_SIZE * byte_at(payload.data + depth_at)};
    return stack->size < payload.size - depth_at;
}

static FrameId frame_of_id(CentreStacks *stacks, Slice id) {
    Centre *centre = find_centre(stacks, id);
    if (centre->defined != FRAME_NONE)
        return centre->defined;
    Numeral label = numeral_append(
        numeral_append(numeral_of("(cost centre "), number_plain(big_32(id.data), 0).text), ")");
    stacks->has_stand_ins = true;
    return centre->stand_in = frames_synthetic(&stacks->reader->profile->frames, label.text);
}

static NodeId walk(CentreStacks *stacks, NodeId root, Slice stack) {
    Profile *profile = stacks->reader->profile;
    Frame main = {.label = SLICE("MAIN"),
                  .module = SLICE("MAIN"),
                  .source = SLICE("<built-in>"),
                  .kind = FRAME_COST_CENTRE};
    NodeId node = trie_child(&profile->trie, root, frames_intern(&profile->frames, &main));
    if (stack.size / ID_SIZE == DEEPEST_STACK)
        node = reader_synthetic_child(stacks->reader, node, FRAME_CUT_LABEL " at 255 frames)");
    for (size_t end = stack.size; end; end -= ID_SIZE)
        node = trie_child(&profile->trie, node,
                          frame_of_id(stacks, (Slice){stack.data + end - ID_SIZE, ID_SIZE}));
    return node;
}

NodeId centre_stacks_node(CentreStacks *stacks, NodeId root, Slice stack) {
    Slice root_bytes = {(const char *)&root, root == NODE_ROOT ? 0 : sizeof root};
    uint32_t position = intern(&stacks->stacks, stack, root_bytes);
    if (position == stacks->nodes.count) {
        NodeId node = walk(stacks, root, stack);
        ARRAY_PUSH(stacks->nodes, node);
    }
    return stacks->nodes.items[position];
}

static bool report_undefined(CentreStacks *stacks, size_t position) {
    Reader *reader = stacks->reader;
    if (!stacks->defined_count)
        return reader_damage(reader, input_place(reader->input),
                             "the eventlog has samples but no names for them, as that of a "
                             "forkProcess child does; profile that work in a process of its own");
    return reader_damage(reader, input_place(reader->input),
                         "a sample has cost centre %s, which the eventlog does not define",
                         number_plain(big_32(stacks->ids.keys.items[position].first.data), 0).text);
}

bool centre_stacks_resolve(CentreStacks *stacks) {
    if (!stacks->has_stand_ins)
        return true;
    Profile *profile = stacks->reader->profile;
    FrameId *frames = frames_identity(&profile->frames);
    bool going = true;
    for (size_t i = 0; going && i < stacks->centres.count; i++) {
        Centre centre = stacks->centres.items[i];
        if (centre.defined == FRAME_NONE)
            going = report_undefined(stacks, i);
        else if (centre.stand_in != FRAME_NONE)
            frames[centre.stand_in] = centre.defined;
        if (!stacks->defined_count)
            break;
    }
    transfer_in_place(profile, frames);
    free(frames);
    return going;
}

void centre_stacks_free(CentreStacks *stacks) {
    interner_free(&stacks->ids);
    interner_free(&stacks->stacks);
    free(stacks->centres.items);
    free(stacks->nodes.items);
    *stacks = (CentreStacks){0};
}
