/* Folded stacks: `a;b;c 12`, or with two counts, before and after, `a;b;c 12 30`. */
#include "read/folded/lookalike.h"
#include "read/foreign.h"
#include "read/formats.h"
#include "read/stack_line.h"
#include "read/walk/walk.h"
#include "transform/scale.h"

#include <inttypes.h>

enum { MOST_COUNTS = 2, LONGEST_TITLE = 5 };

/* So many stacks show what kind of file it is. */
enum { EXAMINED_STACKS = 100 };

#define TITLE_ADVICE "if it is a title, start it with #"

typedef struct {
    Reader *reader;
    size_t counts_per_line;
    Column *columns[MOST_COUNTS]; /* from the right */
    StackWalker walker;
    uint64_t stack_lines;
    uint64_t doubtful_stacks; /* of those that were examined */
    bool has_callees;         /* in one of those */
    uint64_t chatter_lines;   /* with neither a count nor several frames */
    uint64_t first_chatter;
    bool has_late_chatter; /* after a stack, where it is no title and may be a stack that was cut */
    uint64_t title_line;   /* of the first stack, if it may be a title that ends in a number */
    NodeId title;
} Folded;

/* A stack can start with # too: llvm-xray's unnamed functions, as in `#6;#2; 30`, and an operator
 * such as `#.`, which --to folded sets off with one space. */
static inline bool is_blank_or_comment(Slice line) {
    Slice text = slice_trim(line);
    if (!slice_starts_with(text, "#"))
        return !text.size;
    if (text.size > 1 && is_digit(text.data[1]))
        return false;
    Count count;
    return !slice_starts_with(line, " #") || stack_line_pop_count(&text, &count) != COUNT_READ;
}

/* Whether a file's first line, without its number, may be a title such as `Nightly run 7`. */
static bool may_be_title(Slice text, Slice following) {
    bool stands_apart = slice_starts_with(following, "\n") || slice_starts_with(following, "\r\n");
    return !slice_contains(text, ";") && (stands_apart || slice_contains(text, " "));
}

/* In the column's units, which become finer if the count needs it. UINT64_MAX if it is too large.
 */
static uint64_t cost_of_count(Profile *profile, Metric *metric, Count count) {
    if (count.decimals && !scale_to_decimals(profile, metric, count.decimals))
        return UINT64_MAX;
    uint64_t scale = number_power_of_ten(metric->decimals - count.decimals);
    uint64_t cost = 0;
    return __builtin_mul_overflow(count.digits, scale, &cost) ? UINT64_MAX : cost;
}

static inline bool add_count(Reader *reader, Column *column, NodeId node, Count count) {
    if (count.is_distorted &&
        !reader_damage(reader, input_place(reader->input),
                       "this count is too small for the nine decimals that are kept; give the "
                       "counts in a smaller unit"))
        return false;
    return reader_add_in_order(reader, column, node,
                               cost_of_count(reader->profile, column->metric, count));
}

static bool add_stack(Folded *folded, Slice stack, const Count *counts) {
    Reader *reader = folded->reader;
    NodeId node = stack_walk(&folded->walker, reader, stack);
    if (node == NODE_NONE)
        return false;
    for (size_t i = 0; i < folded->counts_per_line; i++)
        if (!add_count(reader, folded->columns[i], node, counts[i]))
            return false;
    if (!folded->stack_lines++ && may_be_title(stack, input_peek(reader->input, 0))) {
        folded->title_line = reader->input->line;
        folded->title = node;
    }
    return true;
}

/* Any file that no other format claims comes here, so it is believed outright only with --from. */
static bool is_guess(const Folded *folded) {
    return !folded->reader->options->format;
}

static bool refuse_foreign_line(Folded *folded, Slice line) {
    const char *advice = is_guess(folded) ? foreign_line_advice(line) : NULL;
    return !advice || READER_ERROR(folded->reader, "%s", advice);
}

static bool examine_stack(Folded *folded, Slice line, Slice stack) {
    folded->doubtful_stacks += stack_is_doubtful(stack, line);
    folded->has_callees |= slice_contains(stack, ";");
    return refuse_foreign_line(folded, line);
}

/* Whether a line without a count was meant to have one. Before the first stack it may be a title,
 * so it takes both signs. */
static bool is_broken_stack(const Folded *folded, Slice start, Slice last_word) {
    bool has_odd_count = start.size && strspn(last_word.data, "0123456789,.+-") >= last_word.size;
    bool has_frames = slice_contains(start, ";");
    if (!folded->stack_lines)
        return has_frames && has_odd_count;
    return has_frames || has_odd_count || slice_contains(last_word, ";");
}

/* Tools print progress among their stacks, which is harmless. A stack without its count is not. */
static bool handle_other_line(Folded *folded, Slice line, bool has_one_count) {
    Reader *reader = folded->reader;
    Place place = input_place(reader->input);
    if (!refuse_foreign_line(folded, line))
        return false;
    if (has_one_count)
        return reader_damage(reader, place,
                             "this stack has one count where the others have two; %s"
                             "if their names end in numbers, use --from folded",
                             folded->stack_lines ? "" : TITLE_ADVICE ", and ");
    Slice rest = line;
    Slice last = slice_pop_word(&rest);
    if (is_broken_stack(folded, rest, last))
        return reader_damage(reader, place,
                             "this stack ends in `%.*s` and not in a count such as 12 or 0.5",
                             SLICE_ARGS(slice_drop(last, last.size > 24 ? last.size - 24 : 0)));
    if (!folded->chatter_lines++)
        folded->first_chatter = place.line;
    folded->has_late_chatter = folded->stack_lines > 0;
    return true;
}

/* Stores the counts from the right, until one is not read. */
static inline CountStatus pop_counts(const Folded *folded, Slice *line, Count *counts) {
    CountStatus status = COUNT_READ;
    for (size_t i = 0; status == COUNT_READ && i < folded->counts_per_line; i++)
        status = stack_line_pop_count(line, &counts[i]);
    return status;
}

static bool read_line(Folded *folded, Slice line) {
    Count counts[MOST_COUNTS] = {0};
    Slice stack = line;
    CountStatus status = pop_counts(folded, &stack, counts);
    if (status == COUNT_TOO_LARGE)
        return READER_ERROR(folded->reader, "the count is too large: it overflows 64 bits");
    if (status == COUNT_ABSENT)
        return handle_other_line(folded, line, stack.size < line.size);
    if (folded->stack_lines < EXAMINED_STACKS && !examine_stack(folded, line, stack))
        return false;
    return add_stack(folded, stack, counts);
}

/* Reads several stacks that need no examining, and leaves any other line to read_line. Calls were a
 * fifth of the instructions for a short stack, so all is inlined. */
__attribute__((flatten)) static bool read_batch(Folded *folded) {
    Input *input = folded->reader->input;
    Slice stacks[TRIE_BATCH];
    Count counts[TRIE_BATCH][MOST_COUNTS];
    size_t count = 0;
    for (Slice line; count < TRIE_BATCH; count++) {
        char *next = input_look_ahead(input->next, &line);
        if (!next || is_blank_or_comment(line))
            break;
        stacks[count] = slice_trim(line);
        if (pop_counts(folded, &stacks[count], counts[count]) != COUNT_READ)
            break;
        input->next = next;
    }
    stack_walker_foresee(&folded->walker, folded->reader->profile, stacks, count);
    for (size_t i = 0; i < count; i++) {
        input->line++;
        if (!add_stack(folded, stacks[i], counts[i]))
            return false;
    }
    return true;
}

static bool is_believable(const Folded *folded) {
    uint64_t stacks = folded->stack_lines;
    uint64_t examined = stacks < EXAMINED_STACKS ? stacks : EXAMINED_STACKS;
    if (2 * folded->doubtful_stacks > examined)
        return false;
    /* In any text some lines end in a number, so without a `;` there may be few others. */
    if (!folded->has_callees && folded->chatter_lines > 1 && 2 * folded->chatter_lines > stacks)
        return false;
    return folded->chatter_lines <= stacks || folded->chatter_lines <= LONGEST_TITLE;
}

static bool judge_chatter(Folded *folded) {
    Reader *reader = folded->reader;
    Place place = {reader->input->name, folded->first_chatter};
    if (!folded->stack_lines && !folded->chatter_lines)
        return LOG_ERROR(reader->log, place, "the file is empty but for blank lines and comments");
    if (!folded->stack_lines || (is_guess(folded) && !is_believable(folded)))
        return LOG_ERROR(
            reader->log, place,
            "this is not a profile: expected a GHC report or eventlog, perf script "
            "text, an XRay log, or folded stacks such as `main;load 12`%s",
            folded->stack_lines ? "; --from folded reads each line that ends in a number" : "");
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
    static const Metric counts = {METRIC_TIME, .title = "Cost", .unit = "samples",
                                  .is_unnamed = true};
    if (counts_per_line == MOST_COUNTS)
        ARRAY_PUSH(reader->profile->runs, SLICE(""));
    for (size_t i = 0; i < counts_per_line; i++)
        folded.columns[i] =
            profile_add_column(reader->profile, &counts, (RunId)(counts_per_line - 1 - i));
    bool going = true;
    for (Slice line; going && input_line(reader->input, &line);)
        going = (is_blank_or_comment(line) || read_line(&folded, slice_trim(line))) &&
                (folded.stack_lines < EXAMINED_STACKS || read_batch(&folded));
    stack_walker_free(&folded.walker);
    if (!going || !judge_chatter(&folded))
        return false;
    question_title(&folded);
    return true;
}

static bool read_folded(Reader *reader) {
    return read_stacks(reader, 1);
}

static bool read_diff(Reader *reader) {
    return read_stacks(reader, MOST_COUNTS);
}

static bool is_title(Slice text, Slice following) {
    return may_be_title(text, following) && !slice_contains_slice(following, text);
}

/* The frames of --per-thread, such as `capability 0`, end the lines of a reversed profile. */
static bool ends_in_kind_of_thread(Slice stack) {
    size_t separator = slice_find_last(stack, ';');
    Slice leaf = separator < stack.size ? slice_drop(stack, separator + 1) : stack;
    return slice_is(leaf, "capability") || slice_is(leaf, "thread") || slice_is(leaf, "idle CPU");
}

/* One line cannot tell a name that ends in a number from a second count, but many can. */
static bool detect_diff(Slice head) {
    bool has_pair = false;
    for (bool is_first = true; head.size;) {
        bool may_be_cut = false;
        Slice line = head_shift_line(&head, &may_be_cut);
        Slice stack = slice_trim(line);
        Count count;
        if (is_blank_or_comment(line) || stack_line_pop_count(&stack, &count) != COUNT_READ)
            continue;
        if (stack_line_pop_count(&stack, &count) == COUNT_READ && stack.size)
            has_pair |= !ends_in_kind_of_thread(stack);
        else if (!is_first || !is_title(stack, head))
            return may_be_cut && has_pair;
        is_first = false;
    }
    return has_pair;
}

static const Advice advice[] = {
    {METRIC_TIME, "every stack's count is 0"},
    {NULL, "folded stacks hold one kind of count, so ask for no metric"},
};

const Format folded_format = {"folded", NULL, read_folded, advice, false};
const Format diff_format = {"diff", detect_diff, read_diff, advice, false};
