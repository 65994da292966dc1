/* The report of `+RTS -rFILE` from a program built with -ticky. Only its table of counters is read.
 * No message quotes a line, since the first holds the program's arguments. */
#include "base/number.h"
#include "read/formats.h"
#include "read/ticky/counters.h"

typedef struct {
    Counters counters;
    bool is_in_table;
    size_t column_ends[2]; /* of Entries and Alloc */
} Ticky;

static bool is_table_heading(Slice line) {
    line = slice_trim(line);
    return slice_starts_with(line, "Entries") && slice_ends_with(line, "STG Name");
}

static bool detect_ticky(Slice head) {
    if (slice_contains(head, "\nSTACK USAGE:") && slice_contains(head, "\nENTERS: "))
        return true;
    head = slice_contains(head, "STG Name") ? head : SLICE("");
    for (bool may_be_cut = false; head.size;)
        if (is_table_heading(head_shift_line(&head, &may_be_cut)))
            return true;
    return false;
}

/* Entries, Alloc, Alloc'd, the number of arguments, their kinds unless there are none, the name. If
 * `seam` is not 0, a number ends there though no blank follows. */
static bool add_row(Counters *counters, Slice line, size_t seam) {
    enum { ENTRIES, ALLOC, ALLOCATED, ARITY, NUMBER_COUNT };
    uint64_t numbers[NUMBER_COUNT];
    Slice rest = slice_trim(line);
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        size_t offset = (size_t)(rest.data - line.data);
        Slice field = offset < seam ? slice_take(rest, seam - offset) : rest;
        Slice word = slice_shift_word(&field);
        if (!number_parse(word, &numbers[i]))
            return false;
        rest = slice_trim_start(slice_drop(rest, word.size));
    }
    if (numbers[ARITY])
        slice_shift_word(&rest);
    return counters_add(counters, rest, (TickyCost){numbers[ENTRIES], numbers[ALLOC]});
}

/* A count of 100 GB or more fills its column, and so touches the one before it. */
static bool read_row(Ticky *ticky, Slice line) {
    Reader *reader = ticky->counters.reader;
    if (add_row(&ticky->counters, line, 0))
        return true;
    for (size_t i = 0; is_blank(line.data[0]) && i < COUNT_OF(ticky->column_ends); i++)
        if (add_row(&ticky->counters, line, ticky->column_ends[i]))
            return true;
    return reader_damage(reader, input_place(reader->input),
                         "expected a ticky counter: three counts, its arguments and its STG name");
}

static void read_program(Profile *profile, Slice line) {
    if (!slice_starts_with(line, "'"))
        return;
    line = slice_drop(line, 1);
    profile->program = arena_copy(&profile->storage, slice_basename(slice_split(&line, '\'')));
}

static bool read_line(Ticky *ticky, Slice line) {
    Slice text = slice_trim(line);
    if (is_table_heading(line)) {
        ticky->is_in_table = true;
        ticky->column_ends[0] = slice_find(line, "Entries") + strlen("Entries");
        ticky->column_ends[1] = slice_find(line, "Alloc") + strlen("Alloc");
    } else if (slice_starts_with(text, "*")) {
        ticky->is_in_table = false;
    } else if (ticky->is_in_table && text.size && !slice_starts_with(text, "--")) {
        return read_row(ticky, line);
    }
    return true;
}

static bool check_completeness(const Ticky *ticky) {
    Reader *reader = ticky->counters.reader;
    if (ticky->is_in_table &&
        !reader_damage(reader, input_place(reader->input),
                       "the file ends within the table of counters, so some may be missing"))
        return false;
    if (ticky->counters.items.count)
        return true;
    return READER_ERROR(reader, ticky->column_ends[0]
                                    ? "the table has no counters; compile the modules themselves "
                                      "with -ticky, and add -fforce-recomp"
                                    : "the file ends before ticky's table of counters, whose "
                                      "heading ends in `STG Name`");
}

static bool read_ticky(Reader *reader) {
    Ticky ticky = {{reader}};
    bool going = true;
    for (Slice line; going && input_line(reader->input, &line);) {
        if (reader->input->line == 1)
            read_program(reader->profile, line);
        going = read_line(&ticky, line);
    }
    going = going && check_completeness(&ticky) && counters_place(&ticky.counters);
    counters_free(&ticky.counters);
    return going;
}

static const Advice advice[] = {{NULL, "ticky counts only allocation and entries"}};

const Format ticky_format = {"ticky", detect_ticky, read_ticky, advice, false};
