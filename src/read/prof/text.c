/* GHC's text reports, from `+RTS -p`, `-P` and `-pa`: follows the tree's indentation into the
 * trie, and decides whether a line that is no row is damage or merely follows the tree. */
#include "base/scan.h"
#include "base/writer.h"
#include "read/formats.h"
#include "read/prof/descent.h"
#include "read/prof/rounded.h"
#include "read/prof/spellings.h"
#include "read/prof/summary.h"

/* A row whose descendants may still follow. */
typedef struct {
    size_t indent;
    uint32_t row;
    int unclaimed[TOTALLED_COSTS]; /* the most tenths that further children could inherit */
} OpenRow;

typedef struct {
    Reader *reader;
    ProfHeader header;
    ARRAY(OpenRow) open;
    Descent descent;
    RoundedRows rounded; /* only where there are no exact counts */
    Spellings spellings;
    Writer joined;         /* a row whose label holds line breaks */
    uint64_t first_orphan; /* the line of a row that should be under the one before it */
    bool is_finished;
} Tree;

static void find_frames(Tree *tree, const ProfRow *rows, size_t count, FrameId *frames) {
    spellings_find(&tree->spellings, &tree->header.columns, rows, count, frames);
}

/* An empty label leaves no indentation to see. Such a row goes under the deepest open row that
 * has enough inherited cost left for it. */
static size_t infer_indent(const Tree *tree, const ProfRow *row) {
    size_t parent = tree->open.count - 1;
    while (parent && (tree->open.items[parent].unclaimed[0] < row->inherited[0] ||
                      tree->open.items[parent].unclaimed[1] < row->inherited[1]))
        parent--;
    return tree->open.items[parent].indent + 1;
}

/* Whether the latest row inherits cost from children, though the next row is not indented as one.
 */
static inline bool lacks_children(const OpenRow *latest, size_t next_indent) {
    enum { ROUNDING = 2 };
    return (latest->unclaimed[0] > ROUNDING || latest->unclaimed[1] > ROUNDING) &&
           next_indent <= latest->indent;
}

/* Closes the rows that are not this one's ancestors, and opens it. Returns its parent's row. */
static inline uint32_t open_row(Tree *tree, const ProfRow *row, FrameId frame) {
    size_t indent = row->indent;
    if (indent >= tree->header.columns.module_start && tree->open.count &&
        !tree->reader->profile->frames.items[frame].label.size)
        indent = infer_indent(tree, row);
    if (tree->open.count && lacks_children(&ARRAY_LAST(tree->open), indent) && !tree->first_orphan)
        tree->first_orphan = tree->reader->input->line;
    /* GHC indents by one, so this closes them all at once. */
    tree->open.count = indent < tree->open.count ? indent : tree->open.count;
    while (tree->open.count && ARRAY_LAST(tree->open).indent >= indent)
        tree->open.count--;
    descent_enter(&tree->descent, tree->open.count, frame);

    OpenRow above_root = {0};
    OpenRow *parent = tree->open.count ? &ARRAY_LAST(tree->open) : &above_root;
    uint32_t parent_row = parent->row;
    OpenRow opened = {indent, (uint32_t)tree->rounded.count, {0}};
    for (int cost = 0; cost < TOTALLED_COSTS; cost++) {
        /* The ones allow for the rounding of each printed figure. */
        parent->unclaimed[cost] -= row->inherited[cost] ? row->inherited[cost] - 1 : 0;
        opened.unclaimed[cost] = row->inherited[cost] - row->individual[cost] + 1;
    }
    ARRAY_PUSH(tree->open, opened);
    return parent_row;
}

static bool adds_up(const Tree *tree, RowCost cost) {
    uint64_t total = tree->header.totals[cost];
    return tree->header.columns.has_counts ? ghc_column(tree->reader->profile, cost)->total == total
                                           : !rounded_rows_find_fault(&tree->rounded, cost, total);
}

static bool is_complete(const Tree *tree) {
    return tree->open.count && adds_up(tree, COST_TICKS) && adds_up(tree, COST_BYTES);
}

/* These return NULL, or what is wrong with the line. */
static inline const char *parse_figures(const Tree *tree, Slice line, ProfRow *row) {
    const char *fault = prof_tree_row_parse(line, &tree->header.columns, row);
    if (fault || !tree->open.count || row->indent > tree->open.items[0].indent)
        return fault;
    return line.data[0] == '\t' ? "it is indented with " PROF_TAB_ADVICE
                                : "it is not indented under the root";
}

static const char *parse_row(Tree *tree, Slice line, ProfRow *row, FrameId *frame) {
    const char *fault = parse_figures(tree, line, row);
    if (fault)
        return fault;
    find_frames(tree, row, 1, frame);
    return *frame == FRAME_NONE ? "it names no module" : NULL;
}

static inline bool add_row(Tree *tree, const ProfRow *row, FrameId frame) {
    uint32_t parent = open_row(tree, row, frame);
    if (!reader_check_depth(tree->reader, tree->open.count))
        return false;
    ReportRows *numbered = tree->reader->options->report_rows;
    if (numbered)
        ARRAY_PUSH(numbered->rows,
                   (NumberedRow){prof_row_number(row), (uint32_t)tree->open.count, frame});
    bool has_cost =
        row->costs[0] | row->costs[1] | row->costs[2] | row->inherited[0] | row->inherited[1];
    NodeId node = has_cost || tree->open.count == 1 ? descent_node(&tree->descent) : NODE_NONE;
    if (!tree->header.columns.has_counts)
        ARRAY_PUSH(tree->rounded, (RoundedRow){node,
                                               parent,
                                               (uint32_t)tree->reader->input->line,
                                               {row->individual[0], row->individual[1]},
                                               {row->inherited[0], row->inherited[1]}});
    return node == NODE_NONE || ghc_add_costs(tree->reader, node, row->costs);
}

/* GHC prints a line break in a label as it is, and pads the two parts as one. Tries `start` and
 * the next line as such a row, and takes that line if they are. */
static bool parse_broken_row(Tree *tree, Slice start, ProfRow *row, FrameId *frame) {
    Input *input = tree->reader->input;
    size_t module_start = tree->header.columns.module_start;
    if (start.size >= module_start || start.data[0] != ' ')
        return false;
    Writer *joined = &tree->joined;
    joined->size = 0;
    write_repeated(joined, ' ', SCAN_WIDTH);
    write_slice(joined, start);
    write_byte(joined, '\n');
    Slice ahead = input_peek(input, 4096);
    Slice next = slice_split(&ahead, '\n');
    write_slice(joined, slice_split(&next, '\r'));
    write_repeated(joined, ' ', SCAN_WIDTH);

    Slice line = {joined->data + SCAN_WIDTH, joined->size - 2 * (size_t)SCAN_WIDTH};
    bool is_aligned = line.size > module_start && line.data[module_start - 1] == ' ' &&
                      is_upper(line.data[module_start]);
    return is_aligned && !parse_row(tree, line, row, frame) && input_line(input, &next);
}

static bool handle_other_line(Tree *tree, Slice line, const char *fault) {
    Reader *reader = tree->reader;
    Slice text = slice_trim(line);
    if (!text.size)
        return true;
    bool is_retainer_sets = slice_starts_with(text, "Retainer ") || slice_starts_with(text, "SET ");
    bool is_next_report = slice_contains(text, PROF_TITLE);
    ProfRow row;
    FrameId frame = FRAME_NONE;
    if (parse_broken_row(tree, line, &row, &frame))
        return add_row(tree, &row, frame);

    /* After the first damage the tree is known to be incomplete. */
    tree->is_finished = is_retainer_sets || (!reader->damage_count && is_complete(tree));
    if (!tree->is_finished)
        return reader_damage(reader, input_place(reader->input),
                             "this is not a row of the call tree: %s", fault);
    if (is_retainer_sets)
        return true;
    log_warning(reader->log, input_place(reader->input),
                is_next_report ? "another report starts here and is ignored; give each as a file"
                               : "the text from here on follows a complete tree and is ignored");
    profile_notice(reader->profile, "Text after the report's last whole row was ignored.");
    return true;
}

/* Reads several rows under the root, and leaves any other line to read_rows. */
static bool read_batch(Tree *tree) {
    Input *input = tree->reader->input;
    ProfRow rows[INTERN_BATCH];
    char *starts[INTERN_BATCH + 1] = {input->next};
    size_t count = 0;
    for (Slice line; count < INTERN_BATCH; count++)
        if (!(starts[count + 1] = input_look_ahead(starts[count], &line)) ||
            parse_figures(tree, slice_trim_end(line), &rows[count]))
            break;
    FrameId frames[INTERN_BATCH];
    find_frames(tree, rows, count, frames);
    for (size_t i = 0; i < count && frames[i] != FRAME_NONE; i++) {
        input->next = starts[i + 1];
        input->line++;
        if (!add_row(tree, &rows[i], frames[i]))
            return false;
    }
    return true;
}

static bool read_rows(Tree *tree) {
    for (Slice line; !tree->is_finished && input_line(tree->reader->input, &line);) {
        ProfRow row;
        FrameId frame = FRAME_NONE;
        const char *fault = parse_row(tree, slice_trim_end(line), &row, &frame);
        if (!(fault ? handle_other_line(tree, line, fault) : add_row(tree, &row, frame)) ||
            (!fault && !read_batch(tree)))
            return false;
    }
    return tree->open.count ||
           READER_ERROR(tree->reader, "the call tree has no rows; the report may be cut short");
}

/* Exact counts add up to the totals however the rows are nested. */
static bool check_nesting(const Tree *tree) {
    Reader *reader = tree->reader;
    if (!tree->first_orphan || reader->damage_count)
        return true;
    return reader_damage(reader, (Place){reader->input->name, tree->first_orphan},
                         "the row above inherits cost but has no rows under it, so the report has "
                         "lost its indentation");
}

static bool rebuild_cost(Tree *tree, RowCost cost) {
    Reader *reader = tree->reader;
    Column *column = ghc_column(reader->profile, cost);
    uint64_t total = tree->header.totals[cost];
    const RoundedRow *fault =
        rounded_rows_rebuild(reader->profile, column, &tree->rounded, cost, total);
    return !fault ||
           reader_damage(reader, (Place){reader->input->name, fault->line},
                         "this row and those under it do not add up to its inherited %%%s, "
                         "so the report is cut short, or rows are missing or have lost their "
                         "indentation",
                         column->metric->id);
}

static bool settle_costs(Tree *tree) {
    if (tree->header.columns.has_counts)
        return ghc_reconcile(tree->reader, tree->header.totals) && check_nesting(tree);
    Profile *profile = tree->reader->profile;
    if (!rebuild_cost(tree, COST_TICKS) || !rebuild_cost(tree, COST_BYTES))
        return false;
    if (ghc_column(profile, COST_TICKS)->is_estimate ||
        ghc_column(profile, COST_BYTES)->is_estimate)
        profile_notice(
            profile, "%s estimated (~) from rounded percentages; +RTS -P gives exact figures.",
            ghc_column(profile, COST_TICKS)->is_estimate ? "Costs are" : "Allocation is");
    for (RowCost cost = 0; cost < TOTALLED_COSTS; cost++)
        prof_summary_apply(profile, ghc_column(profile, cost), &tree->header.summary, cost);
    return true;
}

static bool read_prof(Reader *reader) {
    Tree tree = {.reader = reader,
                 .descent.trie = &reader->profile->trie,
                 .spellings.frames = &reader->profile->frames};
    ghc_add_columns(reader->profile);
    bool succeeded =
        prof_header_read(reader, &tree.header) && read_rows(&tree) && settle_costs(&tree);
    bool omits_runtime = !frames_include_runtime(&reader->profile->frames);
    for (RowCost cost = 0; cost < ROW_COSTS; cost++)
        ghc_column(reader->profile, cost)->omits_runtime = omits_runtime;
    free(tree.header.summary.items);
    free(tree.open.items);
    descent_free(&tree.descent);
    free(tree.rounded.items);
    spellings_free(&tree.spellings);
    writer_free(&tree.joined);
    return succeeded;
}

static bool starts_with_rows(Slice head) {
    enum { LINES_TRIED = 8 };
    bool may_be_cut = false;
    for (int i = 0; i < LINES_TRIED; i++)
        if (prof_resembles_tree_row(head_shift_line(&head, &may_be_cut)))
            return true;
    return false;
}

/* `+RTS -hr` writes a paragraph for each census above the title, which can fill the head. */
static bool detect_prof(Slice head) {
    return slice_contains(head, PROF_TITLE) || slice_contains(head, "COST CENTRE ") ||
           slice_contains(head, "Retainer Profiling: ") || starts_with_rows(head);
}

const Format prof_format = {"prof", detect_prof, read_prof, ghc_report_advice, false};
