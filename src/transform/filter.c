#include "transform/filter.h"

#include "base/writer.h"
#include "transform/margin.h"
#include "transform/pattern.h"
#include "transform/transfer.h"
#include "view/figures.h"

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
    uint8_t *fates;     /* by node */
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
           options->hide.count || options->hide_libraries || options->group_by ||
           options->collapse_recursion;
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

static void mark_libraries(Filter *filter) {
    const Names *names = filter->subject->names;
    bool has_users = false;
    for (size_t frame = 0; frame < names->count; frame++) {
        const Name *name = &names->items[frame];
        has_users |= name->is_yours;
        if (!name->is_yours && name->origin != ORIGIN_BUILT_IN &&
            !frame_is_runtime(&filter->subject->profile->frames.items[frame]))
            filter->marks[frame] |= MARK_HIDDEN;
    }
    write_text(&filter->description, " --hide-libraries");
    if (!has_users)
        log_record_error(filter->log, NOWHERE,
                         "--hide-libraries finds no code of yours; give --source-root or -u");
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
    if (filter->options->hide_libraries)
        mark_libraries(filter);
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

static Fate fate_of(Fate parents, uint8_t marks) {
    if (parents == FATE_IGNORED || (marks & MARK_IGNORED))
        return FATE_IGNORED;
    return marks & MARK_FOCUSED ? FATE_KEPT : parents;
}

static NodeId *map_nodes(Filter *filter) {
    const Trie *trie = &filter->subject->profile->trie;
    NodeId *map = NEW_ZEROED(NodeId, trie->count);
    filter->fates[NODE_ROOT] = filter->options->focus.count ? FATE_UNFOCUSED : FATE_KEPT;
    map[NODE_ROOT] = filter->options->focus.count ? NODE_NONE : NODE_ROOT;
    for (NodeId id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        filter->fates[id] =
            (uint8_t)fate_of(filter->fates[node->parent], filter->marks[node->frame]);
        map[id] = NODE_NONE;
        if (filter->fates[id] != FATE_KEPT)
            continue;
        NodeId parent =
            map[node->parent] == NODE_NONE ? root_of_focus(filter, id) : map[node->parent];
        map[id] = mapped_child(filter, parent, node->frame);
    }
    return map;
}

/* Calls of a hidden function are not calls of its caller, unless they are the cost being shown. */
static NodeId *map_calls(const Filter *filter, const NodeId *node_map) {
    const Trie *trie = &filter->subject->profile->trie;
    bool hides = filter->options->hide.count || filter->options->hide_libraries;
    if (!hides || metric_is(subject_metric(filter->subject), METRIC_ENTRIES))
        return NULL;
    NodeId *map = NEW_ARRAY(NodeId, trie->count);
    for (size_t node = 0; node < trie->count; node++)
        map[node] =
            filter->marks[trie->nodes[node].frame] & MARK_HIDDEN ? NODE_NONE : node_map[node];
    return map;
}

static void transfer_kept(Filter *filter) {
    NodeId *nodes = map_nodes(filter);
    NodeId *nodes_of_calls = map_calls(filter, nodes);
    transfer(filter->result, filter->subject->profile,
             &(Mapping){filter->frame_map, nodes, nodes_of_calls});
    free(nodes);
    free(nodes_of_calls);
}

static Column *filtered_column(const Filter *filter, const Column *column) {
    return profile_column(filter->result, column->metric->id, column->run);
}

static Numeral share_left_out(const Filter *filter, const Column *column) {
    uint64_t lost = column->total - filtered_column(filter, column)->total;
    if (!lost)
        return numeral_of("none");
    Numeral share = number_percent(lost, column->total, 1);
    if (slice_is(numeral_slice(&share), "0.0%"))
        return numeral_of("under 0.1%");
    if (lost < column->total && slice_is(numeral_slice(&share), "100.0%"))
        return numeral_of("over 99.9%");
    return figure_mark(column->is_estimate, share);
}

static Numeral noun_of(const Metric *metric) {
    if (metric_is(metric, METRIC_RUNNING))
        return numeral_of("running time");
    if (metric_is(metric, METRIC_BLOCKED))
        return numeral_of("blocked time");
    Numeral noun = numeral_of(metric->title);
    noun.text[0] = (char)tolower((unsigned char)noun.text[0]);
    return noun;
}

static void describe_outcome(const Filter *filter, const Subject *subject, Slice options) {
    const Metric *metric = filtered_column(filter, subject->column)->metric;
    Numeral share = share_left_out(filter, subject->column);
    Numeral noun = noun_of(metric);
    if (subject->base)
        profile_notice_about(filter->result, metric,
                             "Filtered by %.*s: leaves out %s of the %s before, and %s after.",
                             SLICE_ARGS(options), share_left_out(filter, subject->base).text,
                             noun.text, share.text);
    else
        profile_notice_about(filter->result, metric, "Filtered by %.*s: leaves out %s of the %s.",
                             SLICE_ARGS(options), share.text, noun.text);
}

/* A reader's finding is of all that it read. Those of heaps and trends are made later. */
static void qualify_findings(Profile *profile) {
    for (size_t i = 0; i < profile->notices.count; i++) {
        Notice *notice = &profile->notices.items[i];
        if (notice->is_finding)
            notice->text = arena_format(&profile->storage, "Before filters: %s", notice->text.data);
    }
}

/* Only a comparison can have a budget. */
static void measure_margins(const Filter *filter, const Subject *subject) {
    const FilterOptions *options = filter->options;
    if (!subject->base || !(options->focus.count || options->ignore.count))
        return;
    Selection selection = {filter->fates, options->ignore.count > 0};
    margin_measure(filtered_column(filter, subject->column), subject, false, selection);
    margin_measure(filtered_column(filter, subject->base), subject, true, selection);
}

static bool conclude(const Filter *filter) {
    const Subject *shown = filter->subject;
    Slice options = slice_trim(writer_contents(&filter->description));
    if (!filtered_column(filter, shown->column)->total &&
        !(shown->base && filtered_column(filter, shown->base)->total))
        return LOG_ERROR(filter->log, NOWHERE, "nothing is left to show after %.*s",
                         SLICE_ARGS(options));
    for (size_t i = 0; !filter->options->is_implied && i < shown->profile->metrics.count; i++) {
        Subject subject = subject_in_metric(shown, shown->profile->metrics.items[i]->id);
        if (subject_has_cost(&subject)) {
            describe_outcome(filter, &subject, options);
            measure_margins(filter, &subject);
        }
    }
    return true;
}

static Filter filter_new(Profile *result, const Subject *subject, const FilterOptions *options,
                         Log *log) {
    size_t frame_count = subject->profile->frames.count;
    *result = profile_new();
    return (Filter){.subject = subject,
                    .options = options,
                    .result = result,
                    .log = log,
                    .marks = NEW_ZEROED(uint8_t, frame_count),
                    .fates = NEW_ZEROED(uint8_t, subject->profile->trie.count),
                    .frame_map = NEW_ZEROED(FrameId, frame_count)};
}

static void filter_free(Filter *filter) {
    free(filter->marks);
    free(filter->fates);
    free(filter->frame_map);
    writer_free(&filter->description);
}

bool *filter_find_kept(const Subject *subject, const FilterOptions *options) {
    Profile result;
    Log unheard = {0};
    Filter filter = filter_new(&result, subject, options, &unheard);
    mark_frames(&filter);
    NodeId *nodes = map_nodes(&filter);
    bool *is_kept = NEW_ARRAY(bool, subject->profile->trie.count);
    for (size_t node = 0; node < subject->profile->trie.count; node++)
        is_kept[node] = nodes[node] != NODE_NONE;
    free(nodes);
    filter_free(&filter);
    profile_free(&result);
    log_free(&unheard);
    return is_kept;
}

bool filter_profile(Profile *result, const Subject *subject, const FilterOptions *options,
                    Log *log) {
    Filter filter = filter_new(result, subject, options, log);
    mark_frames(&filter);
    if (options->group_by)
        warn_unless_modules_are_known(&filter);
    transfer_kept(&filter);
    qualify_findings(result);
    bool succeeded = !log_failed(log) && conclude(&filter);
    filter_free(&filter);
    if (!succeeded)
        profile_free(result);
    return succeeded;
}
