/* Folded stacks: `a;b;c 12`, or with two counts, before and after, `a;b;c 12 30`. */
#include "read/formats.h"
#include "read/stack_line.h"

#include <inttypes.h>

enum { MOST_COUNTS = 2 };

#define TITLE_ADVICE "if it is a title, start it with #"

typedef struct {
    Reader *reader;
    size_t counts_per_line;
    StackWalker walker;
    uint64_t stack_lines;
    uint64_t chatter_lines; /* with neither a count nor several frames */
    uint64_t first_chatter;
    bool has_late_chatter; /* after a stack, where it is no title and may be a stack that was cut */
    uint64_t title_line;   /* of the first stack, if it may be a title that ends in a number */
    NodeId title;
} Folded;

/* llvm-xray's unnamed functions, such as `#6;#2; 30`, are no comments. */
static bool is_blank_or_comment(Slice line) {
    return !line.size || (line.data[0] == '#' && (line.size == 1 || !is_digit(line.data[1])));
}

/* Whether a file's first line, without its number, may be a title such as `Nightly run 7`. */
static bool may_be_title(Slice text, Slice following) {
    bool stands_apart = slice_starts_with(following, "\n") || slice_starts_with(following, "\r\n");
    return !slice_contains(text, ";") && (stands_apart || slice_contains(text, " "));
}

static bool add_count(Reader *reader, NodeId node, Column column, Count count, uint64_t *cost) {
    Profile *profile = reader->profile;
    bool fits = count.decimals == 0 || profile_set_decimals(profile, METRIC_TIME, count.decimals);
    uint64_t scale =
        fits ? number_power_of_ten(profile->measures[METRIC_TIME].decimals - count.decimals) : 0;
    if (!fits || __builtin_mul_overflow(count.digits, scale, cost))
        *cost = UINT64_MAX;
    return reader_add(reader, node, column, *cost);
}

static bool add_stack(Folded *folded, Slice stack, const Count *counts) {
    Reader *reader = folded->reader;
    NodeId node = stack_walk(&folded->walker, reader, stack);
    uint64_t cost = 0;
    if (node == NODE_NONE || !add_count(reader, node, METRIC_TIME, counts[0], &cost))
        return false;
    if (!folded->stack_lines++ && may_be_title(stack, input_peek(reader->input, 0))) {
        folded->title_line = reader->input->line;
        folded->title = node;
    }
    if (folded->counts_per_line == MOST_COUNTS)
        return add_count(reader, node, base_column(METRIC_TIME), counts[1], &cost);
    if (reader->options->wants_order)
        timeline_append(&reader->profile->timeline, node, cost);
    return true;
}

/* Tools print progress among their stacks, which is harmless. A stack without its count is not. */
static bool handle_other_line(Folded *folded, Slice line, size_t counts_found) {
    Reader *reader = folded->reader;
    Place place = input_place(reader->input);
    if (counts_found)
        return reader_damage(reader, place,
                             "this stack has one count where the others have two; %s"
                             "if their names end in numbers, use --from folded",
                             folded->stack_lines ? "" : TITLE_ADVICE ", and ");
    Slice rest = line;
    Slice last = slice_pop_word(&rest);
    bool has_odd_count = rest.size && strspn(last.data, "0123456789,.+-") >= last.size;
    if (folded->stack_lines ? slice_contains(line, ";") || has_odd_count
                            : slice_contains(rest, ";") && has_odd_count)
        return reader_damage(reader, place,
                             "this stack ends in `%.*s` and not in a count such as 12 or 0.5",
                             SLICE_ARGS(slice_drop(last, last.size > 24 ? last.size - 24 : 0)));
    if (!folded->chatter_lines++)
        folded->first_chatter = place.line;
    folded->has_late_chatter = folded->stack_lines > 0;
    return true;
}

static bool read_line(Folded *folded, Slice line) {
    Count counts[MOST_COUNTS] = {0}; /* from the right */
    Slice stack = line;
    for (size_t i = 0; i < folded->counts_per_line; i++) {
        CountStatus status = stack_line_pop_count(&stack, &counts[i]);
        if (status == COUNT_TOO_LARGE)
            return READER_ERROR(folded->reader, "the count is too large: it overflows 64 bits");
        if (status == COUNT_ABSENT)
            return handle_other_line(folded, line, i);
    }
    return add_stack(folded, stack, counts);
}

static bool judge_chatter(Folded *folded) {
    Reader *reader = folded->reader;
    Place place = {reader->input->name, folded->first_chatter};
    enum { LONGEST_TITLE = 5 };
    if (!folded->stack_lines && !folded->chatter_lines)
        return LOG_ERROR(reader->log, place, "the file is empty but for blank lines and comments");
    if (!folded->stack_lines || (folded->chatter_lines > folded->stack_lines &&
                                 folded->chatter_lines > LONGEST_TITLE && !reader->options->format))
        return LOG_ERROR(reader->log, place,
                         "this is not a profile: expected a GHC report or eventlog, perf script "
                         "text, an XRay log, or folded stacks such as `main;load 12`");
    if (folded->chatter_lines == 1)
        log_warning(reader->log, place, "skipped this line, which is not a stack");
    else if (folded->chatter_lines)
        log_warning(reader->log, place,
                    "skipped this line and %" PRIu64 " more that are not stacks",
                    folded->chatter_lines - 1);
    if (folded->has_late_chatter)
        profile_notice_loss(reader->profile, "May be partial: lines without a count were skipped.");
    return true;
}

/* It could as well be a stack, so its count stays. A frame with callees is no title. */
static void question_title(const Folded *folded) {
    const Reader *reader = folded->reader;
    const Trie *trie = &reader->profile->trie;
    if (!folded->title_line || folded->stack_lines == 1)
        return;
    for (size_t node = folded->title + 1; node < trie->count; node++)
        if (trie->nodes[node].parent == folded->title)
            return;
    log_warning(reader->log, (Place){reader->input->name, folded->title_line},
                "read this line as a stack and its count; " TITLE_ADVICE);
}

static bool read_stacks(Reader *reader, size_t counts_per_line) {
    Folded folded = {.reader = reader, .counts_per_line = counts_per_line};
    profile_add_metric(reader->profile, METRIC_TIME,
                       (Measure){.unit = "samples", .is_unnamed = true});
    if (counts_per_line == MOST_COUNTS)
        profile_add_base(reader->profile);
    bool going = true;
    for (Slice line; going && input_line(reader->input, &line);) {
        line = slice_trim(line);
        going = is_blank_or_comment(line) || read_line(&folded, line);
    }
    stack_walker_free(&folded.walker);
    if (going)
        question_title(&folded);
    return going && judge_chatter(&folded);
}

static bool read_folded(Reader *reader) {
    return read_stacks(reader, 1);
}

static bool read_diff(Reader *reader) {
    return read_stacks(reader, MOST_COUNTS);
}

static bool is_title(Slice text, Slice following) {
    return may_be_title(text, following) &&
           !memmem(following.data, following.size, text.data, text.size);
}

/* One line cannot tell a name that ends in a number from a second count, but many can. */
static bool detect_diff(Slice head) {
    size_t pairs = 0;
    for (bool is_first = true; head.size;) {
        bool may_be_cut = false;
        Slice line = slice_trim(head_shift_line(&head, &may_be_cut));
        Count count;
        if (is_blank_or_comment(line) || stack_line_pop_count(&line, &count) != COUNT_READ)
            continue;
        if (stack_line_pop_count(&line, &count) == COUNT_READ && line.size)
            pairs++;
        else if (!(is_first && is_title(line, head)) && !(may_be_cut && pairs))
            return false;
        is_first = false;
    }
    return pairs > 0;
}

#define ONE_COUNT "folded stacks hold one kind of count, so ask for no metric"
#define FOLDED_ADVICE                                                                              \
    { "every stack's count is 0", ONE_COUNT, ONE_COUNT, ONE_COUNT }

const Format folded_format = {"folded", NULL, read_folded, FOLDED_ADVICE, false};
const Format diff_format = {"diff", detect_diff, read_diff, FOLDED_ADVICE, false};
