/* The text of `llvm-xray stack --all-stacks --stack-format=flame`: `thread_7;main;load; 700`.
 *
 * It looks like folded stacks, but a time includes the callees' and a count of calls does not, and
 * the text does not say which it holds. So it is read whole into a profile of its own first. */
#include "read/formats.h"
#include "read/metrics.h"
#include "read/range.h"
#include "read/stack_line.h"
#include "read/walk/walk.h"

#define THREAD_PREFIX "thread_"

static bool parse_thread(Slice name, uint64_t *id) {
    return slice_starts_with(name, THREAD_PREFIX) &&
           number_parse(slice_drop(name, strlen(THREAD_PREFIX)), id);
}

/* Leaves the frames in `*line`, each with a `;` after it. */
static bool pop_value(Slice *line, uint64_t *value) {
    *line = slice_trim(*line);
    return number_parse(slice_pop_word(line), value) && slice_ends_with(*line, ";");
}

static bool read_other_line(Reader *reader, Slice line, bool has_stacks) {
    bool is_ended = slice_end(line) != reader->input->next;
    line = slice_trim(line);
    if (!line.size || slice_starts_with(line, "# "))
        return true;
    if (has_stacks && (slice_contains(line, ";") || !is_ended))
        return reader_damage(reader, input_place(reader->input),
                             "expected frames and a whole number, as in `main;load; 700`");
    log_warning(reader->log, input_place(reader->input), "skipped this line, which is not a stack");
    return true;
}

static bool read_values(Reader *reader, Column *values, bool *is_ended) {
    StackWalker walker = {0};
    bool going = true;
    for (Slice line; going && input_line(reader->input, &line);) {
        Slice stack = line;
        uint64_t value = 0;
        if (!pop_value(&stack, &value)) {
            going = read_other_line(reader, line, reader->profile->trie.count > 1);
            continue;
        }
        NodeId node = stack_walk(&walker, reader, stack);
        going = node != NODE_NONE && reader_add(reader, values, node, value);
        *is_ended = slice_end(line) != reader->input->next;
    }
    stack_walker_free(&walker);
    return going;
}

/* By node: the sum of its children's values. */
static uint64_t *sum_children(const Trie *trie, const uint64_t *values) {
    uint64_t *sums = NEW_ZEROED(uint64_t, trie->count);
    for (size_t node = trie->count; node-- > 1;) /* a call that never returned has no value */
        sums[trie->nodes[node].parent] += values[node] ? values[node] : sums[node];
    return sums;
}

static Column *choose_column(Reader *reader, size_t node_count, const uint64_t *values,
                             const uint64_t *sums) {
    static const Metric clock = {METRIC_TIME, .title = "Time", .unit = "clock ticks"};
    Column *time = profile_add_column(reader->profile, &clock, 0);
    bool can_be_time = true;
    for (size_t node = 1; node < node_count; node++)
        can_be_time &= !values[node] || values[node] >= sums[node];
    bool wants_calls = reader_is_asked_for(reader, METRIC_ENTRIES);
    if (wants_calls || (!reader_is_asked_for(reader, METRIC_TIME) && !can_be_time)) {
        profile_notice(reader->profile, "llvm-xray's figures are read as counts of calls%s.",
                       wants_calls ? "" : ", since some callees exceed their caller");
        return profile_add_column(reader->profile, &metric_entries, 0);
    }
    profile_notice(reader->profile, "llvm-xray's figures are read as times that include callees.");
    if (!can_be_time) {
        log_warning(reader->log, (Place){reader->input->name, 0},
                    "some callees exceed their caller, so these may be counts; see --entries");
        profile_notice(reader->profile, "Callers that their callees exceed have no own time.");
    }
    return time;
}

static bool add_own_costs(Reader *reader, const Profile *raw, const uint64_t *values) {
    Profile *profile = reader->profile;
    const Trie *trie = &raw->trie;
    uint64_t *sums = sum_children(trie, values);
    Column *column = choose_column(reader, trie->count, values, sums);
    NodeId *nodes = NEW_ZEROED(NodeId, trie->count);
    bool has_threads = false;
    for (size_t i = 1; i < trie->count; i++) {
        const Frame *frame = &raw->frames.items[trie->nodes[i].frame];
        uint64_t value = values[i];
        uint64_t id = 0;
        if (trie->nodes[i].parent == NODE_ROOT && !value && parse_thread(frame->label, &id)) {
            Numeral name = numeral_append(numeral_of("thread "), number_plain(id, 0).text);
            if (reader->options->per_thread)
                nodes[i] = reader_synthetic_child(reader, NODE_ROOT, name.text);
            has_threads = true;
            continue;
        }
        nodes[i] = trie_child(&profile->trie, nodes[trie->nodes[i].parent],
                              frames_intern(&profile->frames, frame));
        if (metric_is(column->metric, METRIC_TIME))
            value -= sums[i] < value ? sums[i] : value;
        column_add(column, nodes[i], value);
    }
    free(sums);
    free(nodes);
    return has_threads || !reader->options->per_thread ||
           LOG_ERROR(reader->log, ((Place){reader->input->name, 0}),
                     "--per-thread needs stacks made without llvm-xray's --aggregate-threads");
}

static bool read_xray_stacks(Reader *reader) {
    if (range_is_given(reader->options))
        return READER_ERROR(reader, "--start and --end need the XRay log itself; the output of "
                                    "`llvm-xray stack` has no timestamps");
    Profile *profile = reader->profile;
    Profile raw = profile_new();
    Column *values = profile_add_column(&raw, &metric_entries, 0);
    bool is_ended = true;
    reader->profile = &raw;
    bool going = read_values(reader, values, &is_ended);
    reader->profile = profile;
    profile_finish(&raw);
    going = going && add_own_costs(reader, &raw, values->own);
    if (!is_ended)
        profile_notice_loss(profile, "May be partial: the file's last line is not ended.");
    profile_free(&raw);
    return going;
}

/* Every stack ends in `;`, and since each caller has a line before its callees', the first has one
 * function. */
static bool detect_xray_stacks(Slice head) {
    size_t stacks = 0;
    while (head.size) {
        bool may_be_cut = false;
        Slice line = slice_trim(head_shift_line(&head, &may_be_cut));
        Slice stack = line;
        uint64_t number = 0;
        Count count;
        if (!pop_value(&stack, &number)) {
            if (!may_be_cut && slice_contains(line, ";") &&
                stack_line_pop_count(&line, &count) == COUNT_READ)
                return false;
            continue;
        }
        if (parse_thread(slice_split(&stack, ';'), &number))
            slice_split(&stack, ';');
        if (!stacks++ && stack.size)
            return false;
    }
    return stacks > 0;
}

#define ALL_ZERO "every stack's figure is 0"

static const Advice advice[] = {
    {METRIC_TIME, ALL_ZERO},
    {METRIC_ENTRIES, ALL_ZERO},
    {NULL, "llvm-xray's stacks hold either time or calls"},
};

const Format xray_stacks_format = {"xray-stacks", detect_xray_stacks, read_xray_stacks, advice,
                                   .has_timestamps = true};
