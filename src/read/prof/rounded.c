#include "read/prof/rounded.h"

#include "read/prof/share.h"

/* With fewer counts than this, each printed percentage stands for just one of them. */
enum { EXACT_BELOW = 1000 };

#define NO_ROW UINT32_MAX

typedef struct {
    Bounds bounds;      /* of its inherited cost; until it is narrowed, the sum of its children's */
    uint64_t inherited; /* as settled by its parent */
    uint32_t first_child, next_sibling;
} Estimate;

/* One metric of one tree. */
typedef struct {
    const RoundedRows *rows;
    Metric metric;
    uint64_t total;
    Estimate *estimates; /* by row */
    uint32_t broken_row; /* the last one whose figures disagree, or NO_ROW */
    ARRAY(Share) shares; /* scratch: the row itself, then each visible child */
} Rebuild;

static Bounds individual_bounds(const Rebuild *rebuild, size_t row) {
    return bounds_of_percent(rebuild->rows->items[row].individual[rebuild->metric], rebuild->total);
}

/* The root is the header's total whatever it prints, which omits children of hidden rows. */
static Bounds inherited_bounds(const Rebuild *rebuild, size_t row) {
    if (row == 0)
        return (Bounds){rebuild->total, rebuild->total};
    return bounds_of_percent(rebuild->rows->items[row].inherited[rebuild->metric], rebuild->total);
}

static void narrow_row(Rebuild *rebuild, uint32_t row) {
    Bounds *bounds = &rebuild->estimates[row].bounds;
    Bounds own = individual_bounds(rebuild, row);
    Bounds printed = inherited_bounds(rebuild, row);
    *bounds = (Bounds){larger(printed.low, capped_sum(bounds->low, own.low)),
                       smaller(printed.high, capped_sum(bounds->high, own.high))};
    if (bounds->low <= bounds->high)
        return;
    if (rebuild->broken_row == NO_ROW)
        rebuild->broken_row = row;
    *bounds = (Bounds){smaller(printed.low, printed.high), printed.high};
}

/* Bottom-up, narrows each row's inherited cost to what its own and its children's allow. */
static Rebuild narrow(const RoundedRows *rows, Metric metric, uint64_t total) {
    Rebuild rebuild = {rows, metric, total, NEW_ZEROED(Estimate, rows->count), NO_ROW, {0}};
    for (uint32_t row = (uint32_t)rows->count; row-- > 0;) {
        narrow_row(&rebuild, row);
        if (row == 0)
            break;
        Estimate *estimate = &rebuild.estimates[row];
        Estimate *parent = &rebuild.estimates[rows->items[row].parent];
        parent->bounds.low = capped_sum(parent->bounds.low, estimate->bounds.low);
        parent->bounds.high = capped_sum(parent->bounds.high, estimate->bounds.high);
        estimate->next_sibling = parent->first_child;
        parent->first_child = row;
    }
    return rebuild;
}

bool rounded_rows_add_up(const RoundedRows *rows, const uint64_t totals[TOTALLED_METRICS]) {
    bool adds_up = rows->count > 0;
    for (Metric metric = METRIC_TIME; adds_up && metric <= METRIC_ALLOC; metric++) {
        Rebuild rebuild = narrow(rows, metric, totals[metric]);
        adds_up = rebuild.broken_row == NO_ROW;
        free(rebuild.estimates);
    }
    return adds_up;
}

/* Lists the row's own share and its visible children's, each at its printed value. Returns the
 * most that the children printed as 0.0 could hold. */
static uint64_t list_shares(Rebuild *rebuild, uint32_t row) {
    Tenths individual = rebuild->rows->items[row].individual[rebuild->metric];
    rebuild->shares.count = 0;
    ARRAY_PUSH(rebuild->shares,
               share_of_percent(individual, rebuild->total, individual_bounds(rebuild, row)));
    uint64_t hidden_room = 0;
    for (uint32_t child = rebuild->estimates[row].first_child; child;
         child = rebuild->estimates[child].next_sibling) {
        Tenths printed = rebuild->rows->items[child].inherited[rebuild->metric];
        Bounds bounds = rebuild->estimates[child].bounds;
        if (printed)
            ARRAY_PUSH(rebuild->shares, share_of_percent(printed, rebuild->total, bounds));
        else
            hidden_room = capped_sum(hidden_room, bounds.high);
    }
    return hidden_room;
}

/* Only a damaged report leaves an excess that the bounds cannot absorb. */
static void remove_excess(Rebuild *rebuild, uint64_t excess) {
    excess = shares_lower(rebuild->shares.items, rebuild->shares.count, excess);
    for (size_t i = 0; excess && i < rebuild->shares.count; i++)
        rebuild->shares.items[i].bounds.low = 0;
    shares_lower(rebuild->shares.items, rebuild->shares.count, excess);
}

/* Divides the row's inherited cost among itself and its children. */
static bool divide(Reader *reader, Rebuild *rebuild, uint32_t row) {
    uint64_t hidden_room = list_shares(rebuild, row);
    uint64_t inherited = rebuild->estimates[row].inherited;
    uint64_t printed = 0;
    for (size_t i = 0; i < rebuild->shares.count; i++)
        printed = capped_sum(printed, rebuild->shares.items[i].amount);

    uint64_t surplus = inherited > printed ? inherited - printed : 0;
    uint64_t unnamed = smaller(surplus, hidden_room);
    uint64_t missing =
        shares_raise(rebuild->shares.items, rebuild->shares.count, surplus - unnamed);
    if (printed > inherited)
        remove_excess(rebuild, printed - inherited);

    const Share *share = rebuild->shares.items;
    for (uint32_t child = rebuild->estimates[row].first_child; child;
         child = rebuild->estimates[child].next_sibling)
        if (rebuild->rows->items[child].inherited[rebuild->metric])
            rebuild->estimates[child].inherited = (++share)->amount;

    NodeId node = rebuild->rows->items[row].node;
    Trie *trie = &reader->profile->trie;
    Metric metric = rebuild->metric;
    return reader_add(reader, node, metric, rebuild->shares.items[0].amount) &&
           (!unnamed ||
            reader_add(reader, trie_child(trie, node, FRAME_TOO_SMALL), metric, unnamed)) &&
           (!missing || ghc_add_missing(reader, node, metric, missing));
}

static bool report_broken_row(Reader *reader, const Rebuild *rebuild) {
    const RoundedRow *row = &rebuild->rows->items[rebuild->broken_row];
    return reader_damage(reader, (Place){reader->input->name, row->line},
                         "this row and those under it do not add up to its inherited %%%s, so the "
                         "report is cut short, or rows are missing or have lost their indentation",
                         metric_id(rebuild->metric));
}

static bool rebuild_metric(Reader *reader, const RoundedRows *rows, Metric metric, uint64_t total) {
    Rebuild rebuild = narrow(rows, metric, total);
    bool succeeded = rebuild.broken_row == NO_ROW || report_broken_row(reader, &rebuild);
    rebuild.estimates[0].inherited = total;
    for (uint32_t row = 0; succeeded && row < rows->count; row++)
        if (rebuild.estimates[row].inherited)
            succeeded = divide(reader, &rebuild, row);
    reader->profile->measures[metric].is_estimate = total >= EXACT_BELOW;
    free(rebuild.estimates);
    free(rebuild.shares.items);
    return succeeded;
}

bool rounded_rows_rebuild(Reader *reader, const RoundedRows *rows,
                          const uint64_t totals[TOTALLED_METRICS]) {
    if (totals[METRIC_TIME] >= EXACT_BELOW || totals[METRIC_ALLOC] >= EXACT_BELOW)
        profile_notice(reader->profile,
                       "%s estimated (~) from rounded percentages; +RTS -P gives exact figures.",
                       totals[METRIC_TIME] < EXACT_BELOW ? "Allocation is" : "Costs are");
    return rebuild_metric(reader, rows, METRIC_TIME, totals[METRIC_TIME]) &&
           rebuild_metric(reader, rows, METRIC_ALLOC, totals[METRIC_ALLOC]);
}
