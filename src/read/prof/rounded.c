#include "read/prof/rounded.h"

#include "read/prof/share.h"

typedef struct {
    Bounds bounds;      /* of its inherited cost; until it is narrowed, the sum of its children's */
    uint64_t inherited; /* as settled by its parent */
    uint32_t first_child, next_sibling;
} Estimate;

/* One cost of one tree. */
typedef struct {
    const RoundedRows *rows;
    RowCost cost;
    uint64_t total;
    Estimate *estimates;     /* by row */
    const RoundedRow *fault; /* the last one whose figures disagree, or NULL */
    Bounds of_nought;        /* what a printed 0.0 stands for, as nearly every figure is */
    ARRAY(Share) shares;     /* scratch: the row itself, then each visible child */
} Rebuild;

static inline Bounds printed_bounds(const Rebuild *rebuild, Tenths printed) {
    return printed ? bounds_of_percent(printed, rebuild->total) : rebuild->of_nought;
}

static Bounds individual_bounds(const Rebuild *rebuild, size_t row) {
    return printed_bounds(rebuild, rebuild->rows->items[row].individual[rebuild->cost]);
}

/* The root is the header's total whatever it prints, which omits children of hidden rows. */
static Bounds inherited_bounds(const Rebuild *rebuild, size_t row) {
    if (row == 0)
        return (Bounds){rebuild->total, rebuild->total};
    return printed_bounds(rebuild, rebuild->rows->items[row].inherited[rebuild->cost]);
}

static void narrow_row(Rebuild *rebuild, uint32_t row) {
    Bounds *bounds = &rebuild->estimates[row].bounds;
    Bounds own = individual_bounds(rebuild, row);
    Bounds printed = inherited_bounds(rebuild, row);
    *bounds = (Bounds){larger(printed.low, capped_sum(bounds->low, own.low)),
                       smaller(printed.high, capped_sum(bounds->high, own.high))};
    if (bounds->low <= bounds->high)
        return;
    if (!rebuild->fault)
        rebuild->fault = &rebuild->rows->items[row];
    *bounds = (Bounds){smaller(printed.low, printed.high), printed.high};
}

/* Bottom-up, narrows each row's inherited cost to what its own and its children's allow. */
static Rebuild narrow(const RoundedRows *rows, RowCost cost, uint64_t total) {
    Rebuild rebuild = {rows, cost, total, NEW_ZEROED(Estimate, rows->count),
                       .of_nought = bounds_of_percent(0, total)};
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

const RoundedRow *rounded_rows_find_fault(const RoundedRows *rows, RowCost cost, uint64_t total) {
    Rebuild rebuild = narrow(rows, cost, total);
    free(rebuild.estimates);
    return rebuild.fault;
}

/* Lists the row's own share and its visible children's, each at its printed value. Returns the
 * most that the children printed as 0.0 could hold. */
static uint64_t list_shares(Rebuild *rebuild, uint32_t row) {
    Tenths individual = rebuild->rows->items[row].individual[rebuild->cost];
    rebuild->shares.count = 0;
    ARRAY_PUSH(rebuild->shares,
               share_of_percent(individual, rebuild->total, individual_bounds(rebuild, row)));
    uint64_t hidden_room = 0;
    for (uint32_t child = rebuild->estimates[row].first_child; child;
         child = rebuild->estimates[child].next_sibling) {
        Tenths printed = rebuild->rows->items[child].inherited[rebuild->cost];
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
static void divide(Profile *profile, Column *column, Rebuild *rebuild, uint32_t row) {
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
        if (rebuild->rows->items[child].inherited[rebuild->cost])
            rebuild->estimates[child].inherited = (++share)->amount;

    NodeId node = rebuild->rows->items[row].node;
    column_add(column, node, rebuild->shares.items[0].amount);
    if (unnamed)
        column_add(column, trie_child(&profile->trie, node, FRAME_TOO_SMALL), unnamed);
    if (missing)
        column_add(column, ghc_missing_child(profile, node), missing);
}

const RoundedRow *rounded_rows_rebuild(Profile *profile, Column *column, const RoundedRows *rows,
                                       RowCost cost, uint64_t total) {
    Rebuild rebuild = narrow(rows, cost, total);
    rebuild.estimates[0].inherited = total;
    for (uint32_t row = 0; row < rows->count; row++)
        if (rebuild.estimates[row].inherited)
            divide(profile, column, &rebuild, row);
    column->is_estimate = total >= ROUNDED_EXACT_BELOW;
    profile_finish(profile);
    free(rebuild.estimates);
    free(rebuild.shares.items);
    return rebuild.fault;
}
