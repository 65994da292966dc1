#include "read/prof/header.h"

#include "read/metrics.h"
typedef struct {
    Reader *reader;
    ProfHeader *header;
    bool awaits_command;
    bool has_total[TOTALLED_COSTS];
    bool in_table;
    bool in_preamble;         /* from the title to the totals */
    uint64_t first_stray_row; /* the line of a tree's row that has no headings above it */
} HeaderScan;

static Slice after(Slice line, const char *mark) {
    return slice_trim_start(slice_drop(line, slice_find(line, mark) + strlen(mark)));
}

/* total time  =  0.34 secs   (686 ticks @ 1000 us, 2 processors) */
static bool read_time(HeaderScan *scan, Slice line) {
    Slice rest = after(line, "(");
    uint64_t interval = 0;
    if (!number_parse(slice_shift_word(&rest), &scan->header->totals[COST_TICKS]))
        return READER_ERROR(scan->reader, "`total time` lacks its count of ticks");
    rest = after(rest, "@");
    if (number_parse(slice_shift_word(&rest), &interval) && interval <= UINT32_MAX)
        metric_set_tick(ghc_column(scan->reader->profile, COST_TICKS)->metric,
                        interval * (slice_starts_with(rest, "ms") ? 1000000 : 1000));
    return scan->has_total[COST_TICKS] = true;
}

/* total alloc = 449,071,024 bytes  (excludes profiling overheads) */
static bool read_allocation(HeaderScan *scan, Slice line) {
    Slice rest = after(line, "=");
    Slice grouped = slice_shift_word(&rest);
    char digits[32];
    size_t count = 0;
    for (size_t i = 0; i < grouped.size && count < sizeof digits; i++)
        if (grouped.data[i] != ',')
            digits[count++] = grouped.data[i];
    if (!number_parse((Slice){digits, count}, &scan->header->totals[COST_BYTES]))
        return READER_ERROR(scan->reader, "`total alloc` is not a count of bytes such as 1,234");
    return scan->has_total[COST_BYTES] = true;
}

static void read_command(HeaderScan *scan, Slice line) {
    Profile *profile = scan->reader->profile;
    /* Only +RTS shows where a name with spaces ends and the private arguments begin. */
    size_t end = slice_find(line, " +RTS");
    Slice program =
        end < line.size ? slice_trim_end(slice_take(line, end)) : slice_shift_word(&line);
    profile->program = arena_copy(&profile->storage, slice_basename(program));
}

/* The summary only refines the tree's figures, so a row that cannot be read loses nothing. */
static void read_summary_row(HeaderScan *scan, Slice line) {
    const ProfColumns *columns = &scan->header->columns;
    ProfRow row;
    Frame frame;
    if (columns->has_counts || prof_summary_row_parse(line, columns, &row) ||
        !prof_row_frame(&row, columns, &frame))
        return;
    FrameId id = frames_intern(&scan->reader->profile->frames, &frame);
    ARRAY_PUSH(scan->header->summary, (SummaryRow){id, {row.individual[0], row.individual[1]}});
}

/* The date starts the title, and the command line follows it. */
static void add_to_stamp(HeaderScan *scan, Slice text) {
    ReportRows *rows = scan->reader->options->report_rows;
    scan->in_preamble =
        (scan->in_preamble || scan->awaits_command) && !slice_starts_with(text, "total time ");
    if (rows && scan->in_preamble)
        rows->stamp += join_stamp_of(slice_take(text, slice_find(text, PROF_TITLE)));
}

/* Lines are known by their content, since arguments can hold line breaks and other text can
 * stand above the title. */
static bool read_line(HeaderScan *scan, Slice line) {
    Slice text = slice_trim(line);
    if (!text.size)
        return true;
    bool is_command = scan->awaits_command;
    scan->awaits_command = slice_contains(text, PROF_TITLE);
    add_to_stamp(scan, text);
    if (slice_starts_with(text, "COST CENTRE") && slice_contains(text, "\t"))
        return READER_ERROR(scan->reader, "the columns are padded with " PROF_TAB_ADVICE);
    if (prof_columns_parse(line, &scan->header->columns))
        scan->in_table = true;
    else if (scan->in_table)
        read_summary_row(scan, line);
    else if (slice_starts_with(text, "total time ") && slice_contains(text, "="))
        return read_time(scan, text);
    else if (slice_starts_with(text, "total alloc ") && slice_contains(text, "="))
        return read_allocation(scan, text);
    else if (is_command)
        read_command(scan, text);
    else if (!scan->first_stray_row && prof_resembles_tree_row(text))
        scan->first_stray_row = scan->reader->input->line;
    return true;
}

bool prof_header_read(Reader *reader, ProfHeader *header) {
    HeaderScan scan = {.reader = reader, .header = header};
    for (Slice line; !header->columns.is_tree && input_line(reader->input, &line);)
        if (!read_line(&scan, line))
            return false;
    if (!header->columns.is_tree && scan.first_stray_row)
        return LOG_ERROR(reader->log, ((Place){reader->input->name, scan.first_stray_row}),
                         "these rows of a GHC report lack their header; give the whole report, "
                         "from its title on");
    if (!header->columns.is_tree)
        return READER_ERROR(reader, "the report ends before its call tree; it may be cut short");
    if (!scan.has_total[COST_TICKS] || !scan.has_total[COST_BYTES])
        return READER_ERROR(reader, "the report lacks its `total %s` line above this table",
                            scan.has_total[COST_TICKS] ? "alloc" : "time");
    if (header->totals[COST_TICKS] > MAX_COST || header->totals[COST_BYTES] > MAX_COST)
        return READER_ERROR(reader, "the report's totals are too large: they overflow 64 bits");
    return true;
}
