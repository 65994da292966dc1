#include "source/fit.h"

#include "base/number.h"
#include "transform/stem.h"

enum { MOST_BYTES_SEARCHED = 1 << 27 };

static bool has_macros(const Text *text) {
    for (uint32_t line = 0; line < text_line_count(text); line++) {
        Slice rest = slice_drop(text->bytes, text->starts.items[line]);
        if (rest.data[0] == '#' && !slice_starts_with(rest, "#if") &&
            !slice_starts_with(rest, "#e"))
            return true;
    }
    return false;
}

Fitter fitter_new(const Text *text, Slice path) {
    return (Fitter){text, !slice_ends_with(path, ".hs") || has_macros(text),
                    MOST_BYTES_SEARCHED / (text->bytes.size + 1)};
}

/* The outermost function in the label, as it was written: `parse` for $wparse or parse.go.\, and
 * `show` for $fShowT_$cshow. Empty for an operator, a pattern or a whole module. */
static Slice written_name(const Frame *frame) {
    Slice label = frame->label;
    Slice module = frame_module(frame);
    bool is_qualified = module.size && module_is_within(label, module);
    /* A cost centre has its module only from an SCC pragma, which may give it any name. */
    if (slice_is(label, "CAF") || (is_qualified && frame->kind == FRAME_COST_CENTRE))
        return SLICE("");
    label = slice_drop(label, is_qualified ? module.size + 1 : 0);
    label = stem_without_unique(label);
    size_t method = slice_find(label, "$c");
    label = stem_origin(method < label.size ? slice_drop(label, method) : label);
    for (size_t scope; (scope = slice_find(label, "::")) < label.size;)
        label = slice_drop(label, scope + strlen("::"));
    return leading_name(label);
}

/* GHC numbers its copies of a function. */
static bool has_name(Slice text, Slice name) {
    Slice bare = stem_without_number(name);
    return has_word(text, name) || (bare.size < name.size && has_word(text, bare));
}

static bool is_in_file(Fitter *fitter, Slice name) {
    if (!name.size || !fitter->searches_left)
        return false;
    fitter->searches_left--;
    return has_name(fitter->text->bytes, name);
}

typedef struct {
    uint32_t first, last; /* 0 if the span has only a line */
} Columns;

/* A span is :3, :3:1, :3:1-9 or :(3,1)-(5,9). */
static Columns columns_of(const Frame *frame) {
    uint64_t numbers[4] = {0};
    size_t count = 0;
    for (Slice span = frame_span(frame); span.size && count < COUNT_OF(numbers);)
        if (!is_digit(span.data[0]))
            span = slice_drop(span, 1);
        else if (!number_shift(&span, &numbers[count++]))
            return (Columns){0};
    if (count < 2 || numbers[1] > UINT32_MAX || numbers[count - 1] > UINT32_MAX)
        return (Columns){0};
    return (Columns){(uint32_t)numbers[1], (uint32_t)numbers[count - 1]};
}

/* The parts of a span's first and last lines. */
typedef struct {
    Slice first_line, from_start; /* the second is an end of the first */
    Slice last_line, from_last;   /* from the span's last character */
    Slice after;                  /* what follows that character */
} Cut;

static Cut cut_out(const Text *text, const Frame *frame, Columns columns) {
    Cut cut = {.first_line = text_line(text, frame->first_line),
               .last_line = text_line(text, frame->last_line)};
    cut.from_start = line_from_column(cut.first_line, columns.first);
    cut.from_last = line_from_column(cut.last_line, columns.last);
    cut.after = line_from_column(cut.from_last, 2);
    return cut;
}

static bool splits_a_name(Slice line, Slice rest) {
    return rest.size && rest.size < line.size && is_name_byte(rest.data[0]) &&
           is_name_byte(rest.data[-1]) && rest.data[-1] != '\'';
}

static bool starts_with_code(Slice text) {
    return text.size && !is_blank(text.data[0]);
}

static bool lies_on_whole_words(const Cut *cut) {
    return starts_with_code(cut->from_start) && starts_with_code(cut->from_last) &&
           !splits_a_name(cut->first_line, cut->from_start) &&
           !splits_a_name(cut->last_line, cut->after);
}

/* What the span covers, if that is one word or operator. */
static Slice sole_word(const Cut *cut) {
    if (cut->first_line.data != cut->last_line.data || cut->after.data < cut->from_start.data)
        return SLICE("");
    Slice covered = slice_between(cut->from_start.data, cut->after.data);
    return memchr(covered.data, ' ', covered.size) ? SLICE("") : covered;
}

static bool ends_declaration(const Text *text, const Frame *frame, const Cut *cut) {
    Slice after = slice_trim_start(cut->after);
    if (after.size && !slice_starts_with(after, "--"))
        return line_is_idle(after) || after.data[0] == ';';
    Slice next = text_line(text, frame->last_line + 1U);
    return line_is_idle(next) || !is_blank(next.data[0]) || slice_is(slice_trim(next), "where");
}

/* A declaration has another name than its cost centre only if it is a splice. */
static bool starts_declaration(const Cut *cut, Slice name) {
    return !name.size || has_name(cut->first_line, name) || !slice_contains(cut->first_line, " =");
}

/* A cost centre in the first column covers a function's name, or a whole declaration. */
static bool fits_declaration(const Text *text, const Frame *frame, const Cut *cut, Slice name) {
    Slice word = sole_word(cut);
    if (word.size && (!name.size || slice_contains_slice(frame->label, word)))
        return true;
    return starts_declaration(cut, name) && ends_declaration(text, frame, cut);
}

/* GHC counts columns after a preprocessor has rewritten the line. */
static bool may_have_moved(const Fitter *fitter, const Cut *cut) {
    return fitter->is_preprocessed || cut->first_line.size == LONGEST_LINE ||
           cut->last_line.size == LONGEST_LINE;
}

static bool is_comment(Slice line) {
    line = slice_trim_start(line);
    return slice_starts_with(line, "//") || (line_is_idle(line) && slice_starts_with(line, "-- "));
}

static bool span_fits(const Fitter *fitter, const Frame *frame, Slice name) {
    Columns columns = columns_of(frame);
    Cut cut = cut_out(fitter->text, frame, columns);
    /* What GHC makes for a module as a whole is at its very start. */
    if (slice_is(frame_span(frame), ":1:1"))
        return true;
    if (!slice_trim(cut.first_line).size || !slice_trim(cut.last_line).size ||
        is_comment(cut.first_line))
        return false;
    if (!columns.first)
        return true;
    bool is_declaration = columns.first == 1 && frame->kind == FRAME_COST_CENTRE;
    if (may_have_moved(fitter, &cut))
        return !is_declaration ||
               (starts_with_code(cut.first_line) && starts_declaration(&cut, name));
    return lies_on_whole_words(&cut) &&
           (!is_declaration || fits_declaration(fitter->text, frame, &cut, name));
}

Fit fitter_judge(Fitter *fitter, const Frame *frame) {
    Slice name = written_name(frame);
    if (!frame->first_line)
        return (Fit){true, !name.size || is_in_file(fitter, name)};
    return (Fit){span_fits(fitter, frame, name),
                 has_name(text_line(fitter->text, frame->first_line), name) ||
                     is_in_file(fitter, name)};
}
