#include "read/prof/row.h"

#include "base/scan.h"
#include "base/utf8.h"

/* The words at the end of a tree row. The last two are there only with `has_counts`. */
enum {
    ID,
    ENTRIES,
    INDIVIDUAL,
    INHERITED = INDIVIDUAL + 2,
    COUNTS = INHERITED + 2,
    WORDS = COUNTS + 2
};

enum { ENTRIES_WIDTH = 11, OLD_ID_WIDTH = 6, WHOLE_IN_TENTHS = 1000 };

bool prof_columns_parse(Slice line, ProfColumns *columns) {
    if (!slice_starts_with(slice_trim_start(line), "COST CENTRE") ||
        !slice_contains(line, "MODULE"))
        return false;
    *columns = (ProfColumns){
        .is_tree = slice_contains(line, " no."),
        .has_source = slice_contains(line, " SRC"),
        .has_counts = slice_contains(line, " ticks"),
        .module_start = slice_find(line, "MODULE"),
        .source_start = slice_find(line, "SRC"),
        .id_end = slice_find(line, "no.") + strlen("no."),
        .entries_end = slice_find(line, "entries") + strlen("entries"),
        .ticks_end = slice_find(line, "ticks") + strlen("ticks"),
        .width = slice_trim_end(line).size,
    };
    return true;
}

/* The decimal mark is a comma if the profiled program called setlocale. */
static inline bool parse_percent(Slice word, Tenths *tenths) {
    if (word.size < 3 || word.size > 5)
        return false;
    const char *mark = slice_end(word) - 2;
    unsigned value = 0;
    for (const char *digit = word.data; digit < mark; digit++) {
        if (!is_digit(*digit))
            return false;
        value = value * 10 + (unsigned)(*digit - '0');
    }
    value = value * 10 + (unsigned)(mark[1] - '0');
    *tenths = (Tenths)value;
    return (mark[0] == '.' || mark[0] == ',') && is_digit(mark[1]) && value <= WHOLE_IN_TENTHS;
}

static inline bool parse_percents(const Slice words[TOTALLED_COSTS], Tenths *tenths) {
    return parse_percent(words[0], &tenths[0]) && parse_percent(words[1], &tenths[1]);
}

/* The byte offset of a code point, or the line's size if it has fewer. */
static size_t offset_of_column(Slice line, size_t column) {
    size_t offset = 0;
    for (uint64_t word; column >= sizeof word && offset + sizeof word <= line.size;
         offset += sizeof word, column -= sizeof word) {
        memcpy(&word, line.data + offset, sizeof word);
        if (word & 0x8080808080808080U) /* not all ASCII */
            break;
    }
    for (; offset < line.size; offset++)
        if (!utf8_is_continuation(line.data[offset]) && column-- == 0)
            break;
    return offset;
}

/* Where `word` starts before the column that it belongs in, gives back the part before that. */
static Slice split_at_column(Slice line, size_t column, Slice *word) {
    const char *boundary = line.data + offset_of_column(line, column);
    if (boundary <= word->data || boundary >= slice_end(*word))
        return slice_take(*word, 0);
    Slice before = slice_between(word->data, boundary);
    *word = slice_drop(*word, before.size);
    return before;
}

/* Some versions print neighbouring columns with no space between them. */
static inline void separate_fused_words(Slice line, const ProfColumns *columns, Slice *words) {
    if (columns->has_source && words[ENTRIES].size > ENTRIES_WIDTH) {
        Slice id = split_at_column(line, columns->entries_end - ENTRIES_WIDTH, &words[ENTRIES]);
        if (id.size)
            words[ID] = id;
    } else if (!columns->has_source && !is_digit(words[ID].data[0])) {
        split_at_column(line, columns->id_end - OLD_ID_WIDTH, &words[ID]);
    }
}

/* Stores the last `count` words of the line in order. False if it has fewer. */
static bool last_words(Slice line, Slice *words, size_t count) {
    line = slice_trim_end(line);
    for (; count && line.size; count--)
        words[count - 1] = slice_pop_word(&line);
    return count == 0;
}

static inline bool set_names(Slice line, const char *numbers, ProfRow *row) {
    Slice text = scan_trim_trailing_spaces(slice_between(line.data, numbers));
    row->indent = scan_leading_spaces(text);
    row->names = slice_drop(text, row->indent);
    return row->names.size > 0;
}

/* Reads the count that ends at `*end`, and moves that to its start. It must follow a space. */
static inline bool pop_count(const char **end, uint64_t *count) {
    size_t digits = scan_trailing_digits(*end, count);
    *end -= digits;
    return digits && (*end)[-1] == ' ';
}

/* Reads the ticks and bytes that end a line, if each stands right under its heading. */
static inline bool take_aligned_counts(Slice line, const ProfColumns *columns, ProfRow *row) {
    const char *bytes = slice_end(line);
    const char *ticks = slice_end(slice_take(line, columns->ticks_end));
    return pop_count(&bytes, &row->costs[COST_BYTES]) && *ticks == ' ' &&
           pop_count(&ticks, &row->costs[COST_TICKS]);
}

/* The same for `entries` and `no.`, and takes the names before them. */
static inline bool take_aligned_start(Slice line, const ProfColumns *columns, ProfRow *row) {
    const char *entries = line.data + columns->entries_end;
    const char *id = slice_end(slice_take(line, columns->id_end));
    uint64_t number = 0;
    if (!pop_count(&entries, &row->costs[COST_ENTRIES]) || entries <= id)
        return false;
    return pop_count(&id, &number) && id > line.data && set_names(line, id, row);
}

/* In a large report nearly every row is 0.0% throughout and has its counts right under their
 * headings. Taking those by position, without finding each word, saves a sixth of the time. */
static inline bool parse_minor_row(Slice line, const ProfColumns *columns, ProfRow *row) {
    static const char zeros[] = "    0.0    0.0     0.0    0.0";
    Slice figures = slice_drop(line, columns->entries_end);
    if (line.size != columns->width || !slice_starts_with(figures, zeros))
        return false;
    *row = (ProfRow){0};
    bool ends_well = columns->has_counts ? take_aligned_counts(line, columns, row)
                                         : figures.size == strlen(zeros);
    return ends_well && take_aligned_start(line, columns, row);
}

const char *prof_tree_row_parse(Slice line, const ProfColumns *columns, ProfRow *row) {
    return parse_minor_row(line, columns, row) ? NULL
                                               : prof_tree_row_parse_plainly(line, columns, row);
}

const char *prof_tree_row_parse_plainly(Slice line, const ProfColumns *columns, ProfRow *row) {
    Slice words[WORDS];
    if (!last_words(line, words, columns->has_counts ? WORDS : COUNTS))
        return "it has too few columns";
    separate_fused_words(line, columns, words);
    *row = (ProfRow){0};
    bool has_percents = parse_percents(&words[INDIVIDUAL], row->individual) &&
                        parse_percents(&words[INHERITED], row->inherited);
    if (!columns->has_counts && !has_percents)
        return "it does not end in four percentages";
    if (columns->has_counts && !(number_parse(words[COUNTS], &row->costs[COST_TICKS]) &&
                                 number_parse(words[COUNTS + 1], &row->costs[COST_BYTES])))
        return "it does not end in counts of ticks and bytes";
    if (!number_parse(words[ENTRIES], &row->costs[COST_ENTRIES]) || !is_digit(words[ID].data[0]))
        return "its `no.` or `entries` is not a count";
    return set_names(line, words[ID].data, row) ? NULL : "it names no cost centre";
}

bool prof_resembles_tree_row(Slice line) {
    for (size_t count = COUNTS; count <= WORDS; count += WORDS - COUNTS) {
        Slice words[WORDS];
        Tenths tenths[TOTALLED_COSTS];
        if (last_words(line, words, count) && parse_percents(&words[INDIVIDUAL], tenths) &&
            parse_percents(&words[INHERITED], tenths))
            return true;
    }
    return false;
}

const char *prof_summary_row_parse(Slice line, const ProfColumns *columns, ProfRow *row) {
    Slice words[2 * TOTALLED_COSTS];
    *row = (ProfRow){0};
    if (!last_words(line, words, columns->has_counts ? 2 * TOTALLED_COSTS : TOTALLED_COSTS) ||
        !parse_percents(words, row->individual))
        return "it lacks two percentages";
    return set_names(line, words[0].data, row) ? NULL : "it names no cost centre";
}

uint32_t prof_row_number(const ProfRow *row) {
    const char *start = slice_end(row->names);
    while (is_blank(*start))
        start++;
    return (uint32_t)strtoul(start, NULL, 10);
}

static bool starts_word(Slice text, size_t offset) {
    return offset < text.size && text.data[offset] != ' ' &&
           (offset == 0 || text.data[offset - 1] == ' ');
}

/* Labels and paths may hold spaces, so only the columns tell for certain where each ends. */
static bool split_by_columns(const ProfRow *row, const ProfColumns *columns, Frame *frame) {
    if (row->indent > columns->module_start || columns->source_start < columns->module_start)
        return false;
    size_t module = offset_of_column(row->names, columns->module_start - row->indent);
    size_t source = offset_of_column(row->names, columns->source_start - row->indent);
    if (!starts_word(row->names, module) || !starts_word(row->names, source))
        return false;
    frame->label = slice_trim_end(slice_take(row->names, module));
    frame->module = slice_trim_end(slice_drop(slice_take(row->names, source), module));
    frame->source = slice_drop(row->names, source);
    return true;
}

static bool is_module_name(Slice text) {
    return text.size && (is_upper(text.data[0]) || text.data[0] == ':' || (text.data[0] & 0x80));
}

bool prof_row_frame(const ProfRow *row, const ProfColumns *columns, Frame *frame) {
    *frame = (Frame){.kind = FRAME_COST_CENTRE};
    Slice names = row->names;
    if (!columns->has_source) {
        frame->module = slice_pop_word(&names);
        frame->label = names;
    } else if (!split_by_columns(row, columns, frame)) {
        frame->label = slice_shift_word(&names);
        frame->module = slice_shift_word(&names);
        frame->source = names;
    }
    return is_module_name(frame->module);
}
