#include "transform/filter.h"

#include "base/writer.h"
#include "transform/pattern.h"
#include "transform/transfer.h"

#include <ctype.h>

typedef enum { MARK_IN_USE = 1, MARK_IGNORED = 2, MARK_FOCUSED = 4, MARK_HIDDEN = 8 } Mark;

typedef struct {
    const char *option;
    const StringList *patterns;
    Mark mark;
} PatternList;

enum { PATTERN_LIST_COUNT = 3 };

typedef struct {
    const Subject *subject;
    const FilterOptions *options;
    Profile *result;
    Log *log;
    uint8_t *marks;     /* by frame */
    FrameId *frame_map; /* FRAME_ALL until the frame is first needed */
    Writer description; /* the options, as they were given */
} Filter;

static PatternList pattern_list(const FilterOptions *options, size_t index) {
    const PatternList lists[PATTERN_LIST_COUNT] = {{"--ignore", &options->ignore, MARK_IGNORED},
                                                   {"--focus", &options->focus, MARK_FOCUSED},
                                                   {"--hide", &options->hide, MARK_HIDDEN}};
    return lists[index];
}

bool filter_is_wanted(const FilterOptions *options) {
    return options->hide_runtime || options->ignore.count || options->focus.count ||
           options->hide.count || options->group_by || options->collapse_recursion;
}

static void mark_matches(Filter *filter, PatternList list, const char *pattern) {
    const Names *names = filter->subject->names;
    bool *chosen = NEW_ARRAY(bool, names->count);
    for (size_t frame = 0; frame < names->count; frame++)
        chosen[frame] = filter->marks[frame] & MARK_IN_USE;
    bool is_valid = pattern_narrow(chosen, names, list.option, pattern, filter->log);
    bool has_match = false;
    for (size_t frame = 0; frame < names->count; frame++) {
        if (chosen[frame]) {
            filter->marks[frame] |= (uint8_t)list.mark;
            has_match = true;
        }
    }
    free(chosen);
    write_format(&filter->description, " %s '%s'", list.option, pattern);
    if (is_valid && !has_match) {
        log_warning(filter->log, NOWHERE, "%s '%s' matches nothing", list.option, pattern);
        write_text(&filter->description, " (which matches nothing)");
    }
}

static void mark_frames(Filter *filter) {
    const Profile *profile = filter->subject->profile;
    for (size_t node = 1; node < profile->trie.count; node++)
        filter->marks[profile->trie.nodes[node].frame] = MARK_IN_USE;
    for (size_t frame = 0; filter->options->hide_runtime && frame < profile->frames.count; frame++)
        if (frame_is_runtime(&profile->frames.items[frame]))
            filter->marks[frame] |= MARK_IGNORED;
    write_text(&filter->description, filter->options->hide_runtime ? " --hide-runtime" : "");
    for (size_t i = 0; i < PATTERN_LIST_COUNT; i++) {
        PatternList list = pattern_list(filter->options, i);
        for (size_t j = 0; j < list.patterns->count; j++)
            mark_matches(filter, list, list.patterns->items[j]);
    }
    write_text(&filter->description, filter->options->group_by ? " --group-by module" : "");
    write_text(&filter->description,
               filter->options->collapse_recursion ? " --collapse-recursion" : "");
}

/* A frame that belongs to no module stands for itself. */
static Frame module_frame(const Frame *frame) {
    Slice module = frame_module(frame);
    if (!module.size || frame->kind == FRAME_SYNTHETIC || frame_is_built_in(frame))
        return *frame;
    bool is_binary = frame->module.size && frame->kind != FRAME_COST_CENTRE;
    FrameKind kind = frame->kind == FRAME_INLINED ? FRAME_PLAIN : frame->kind;
    return (Frame){module, module, SLICE(""), .kind = is_binary ? kind : FRAME_MODULE};
}

static void warn_unless_modules_are_known(const Filter *filter) {
    const Frames *frames = &filter->subject->profile->frames;
    for (size_t frame = 0; frame < frames->count; frame++)
        if (module_frame(&frames->items[frame]).module.size)
            return;
    log_warning(filter->log, NOWHERE, "--group-by module finds no module names in this input");
}

static FrameId mapped_frame(Filter *filter, FrameId id) {
    if (filter->frame_map[id] == FRAME_ALL) {
        const Frame *original = &filter->subject->profile->frames.items[id];
        Frame frame = filter->options->group_by ? module_frame(original) : *original;
        filter->frame_map[id] = frames_intern(&filter->result->frames, &frame);
    }
    return filter->frame_map[id];
}

static NodeId mapped_child(Filter *filter, NodeId parent, FrameId original) {
    if (filter->marks[original] & MARK_HIDDEN)
        return parent;
    Trie *trie = &filter->result->trie;
    FrameId frame = mapped_frame(filter, original);
    bool joins_runs = filter->options->collapse_recursion || filter->options->group_by;
    return joins_runs && trie->nodes[parent].frame == frame ? parent
                                                            : trie_child(trie, parent, frame);
}

/* What an outermost match of --focus stands on. */
static NodeId root_of_focus(Filter *filter, NodeId match) {
    const Node *nodes = filter->subject->profile->trie.nodes;
    NodeId root = match;
    while (filter->options->keeps_roots && nodes[root].parent != NODE_ROOT)
        root = nodes[root].parent;
    return root == match ? NODE_ROOT : mapped_child(filter, NODE_ROOT, nodes[root].frame);
}

static NodeId *map_nodes(Filter *filter) {
    const Trie *trie = &filter->subject->profile->trie;
    NodeId *map = NEW_ZEROED(NodeId, trie->count);
    uint8_t *seen = NEW_ZEROED(uint8_t, trie->count); /* by node: all the marks in its stack */
    seen[NODE_ROOT] = filter->options->focus.count ? 0 : MARK_FOCUSED;
    map[NODE_ROOT] = filter->options->focus.count ? NODE_NONE : NODE_ROOT;
    for (NodeId id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        seen[id] = seen[node->parent] | filter->marks[node->frame];
        map[id] = NODE_NONE;
        if (!(seen[id] & MARK_FOCUSED) || (seen[id] & MARK_IGNORED))
            continue;
        NodeId parent =
            map[node->parent] == NODE_NONE ? root_of_focus(filter, id) : map[node->parent];
        map[id] = mapped_child(filter, parent, node->frame);
    }
    free(seen);
    return map;
}

static bool is_hidden(const Filter *filter, size_t node) {
    return filter->marks[filter->subject->profile->trie.nodes[node].frame] & MARK_HIDDEN;
}

/* Calls of a hidden function are not calls of its caller. */
static void take_back_hidden_calls(const Filter *filter, const NodeId *node_map, Column column) {
    const Trie *from = &filter->subject->profile->trie;
    Trie *into = &filter->result->trie;
    for (size_t node = 0; from->own[column] && node < from->count; node++) {
        if (node_map[node] != NODE_NONE && is_hidden(filter, node)) {
            into->own[column][node_map[node]] -= from->own[column][node];
            into->sum[column] -= from->own[column][node];
        }
    }
}

/* The fixes hold for whole functions, so only while no stack is dropped and no cost moves. */
static void keep_valid_own_fixes(Filter *filter, const NodeId *node_map) {
    const Profile *profile = filter->subject->profile;
    for (size_t node = 0; node < profile->trie.count; node++)
        if (node_map[node] == NODE_NONE || is_hidden(filter, node))
            return;
    for (size_t i = 0; i < profile->own_fixes.count; i++)
        mapped_frame(filter, profile->own_fixes.items[i].frame);
    transfer_own_fixes(filter->result, profile, filter->frame_map);
}

static Numeral share_left_out(const Filter *filter, Column column) {
    uint64_t whole = filter->subject->profile->trie.sum[column];
    uint64_t lost = whole - filter->result->trie.sum[column];
    if (!lost)
        return numeral_of("none");
    Numeral share = number_percent(lost, whole, 1);
    if (slice_is(numeral_slice(&share), "0.0%"))
        return numeral_of("under 0.1%");
    if (lost < whole && slice_is(numeral_slice(&share), "100.0%"))
        return numeral_of("over 99.9%");
    return measure_mark(subject_measure(filter->subject), share);
}

static bool describe_outcome(const Filter *filter) {
    Metric metric = filter->subject->metric;
    Slice options = slice_trim(writer_contents(&filter->description));
    if (!profile_has_cost(filter->result, metric))
        return LOG_ERROR(filter->log, NOWHERE, "nothing is left to show after %.*s",
                         SLICE_ARGS(options));
    Numeral share = share_left_out(filter, metric);
    /* The metric is named because the notice stays when the viewer switches to another. */
    Numeral noun = numeral_of(measure_title(subject_measure(filter->subject), metric));
    noun.text[0] = (char)tolower(noun.text[0]);
    if (filter->result->is_comparison)
        profile_notice(filter->result,
                       "Filtered by %.*s: leaves out %s of the %s before, and %s after.",
                       SLICE_ARGS(options), share_left_out(filter, base_column(metric)).text,
                       noun.text, share.text);
    else
        profile_notice(filter->result, "Filtered by %.*s: leaves out %s of the %s.",
                       SLICE_ARGS(options), share.text, noun.text);
    return true;
}

bool filter_profile(Profile *result, const Subject *subject, const FilterOptions *options,
                    Log *log) {
    size_t frame_count = subject->profile->frames.count;
    *result = transfer_empty_like(subject->profile);
    Filter filter = {.subject = subject,
                     .options = options,
                     .result = result,
                     .log = log,
                     .marks = NEW_ZEROED(uint8_t, frame_count),
                     .frame_map = NEW_ZEROED(FrameId, frame_count)};
    mark_frames(&filter);
    if (options->group_by)
        warn_unless_modules_are_known(&filter);
    NodeId *node_map = map_nodes(&filter);
    transfer_costs(result, subject->profile, node_map);
    if (subject->metric != METRIC_ENTRIES) {
        take_back_hidden_calls(&filter, node_map, METRIC_ENTRIES);
        take_back_hidden_calls(&filter, node_map, base_column(METRIC_ENTRIES));
    }
    keep_valid_own_fixes(&filter, node_map);
    bool succeeded = !log_failed(log) && describe_outcome(&filter);
    free(node_map);
    free(filter.marks);
    free(filter.frame_map);
    writer_free(&filter.description);
    if (!succeeded)
        profile_free(result);
    return succeeded;
}
