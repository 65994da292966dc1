#include "read/prof/summary.h"

#include "read/prof/share.h"

/* Whose cost gives way so that the sum stays the total, in this order. */
typedef enum { TIER_UNNAMED, TIER_LISTED, TIER_UNLISTED, TIER_COUNT } Tier;

typedef struct {
    uint64_t tree_own;
    Share share;
    Tier tier;
    bool is_in_tree;
} Function;

static Function *functions_of_tree(const Profile *profile, const Column *column) {
    Function *functions = NEW_ZEROED(Function, profile->frames.count);
    for (size_t node = 0; node < profile->trie.count; node++) {
        Function *function = &functions[profile->trie.nodes[node].frame];
        function->tree_own += column->own[node];
        function->is_in_tree = true;
    }
    for (size_t frame = 0; frame < profile->frames.count; frame++) {
        Function *function = &functions[frame];
        bool is_unnamed = frame == FRAME_TOO_SMALL;
        function->tier = is_unnamed ? TIER_UNNAMED : TIER_UNLISTED;
        function->share =
            (Share){function->tree_own, {0, is_unnamed ? MAX_COST : function->tree_own}};
    }
    return functions;
}

/* Without source spans, two listed cost centres can be the same frame. */
static void take_listed(Function *function, Tenths printed, uint64_t total) {
    Share listed = share_of_percent(printed, total, bounds_of_percent(printed, total));
    Share earlier = function->tier == TIER_LISTED ? function->share : (Share){0};
    function->tier = TIER_LISTED;
    function->share = (Share){capped_sum(earlier.amount, listed.amount),
                              {capped_sum(earlier.bounds.low, listed.bounds.low),
                               capped_sum(earlier.bounds.high, listed.bounds.high)}};
}

/* Returns the part of `change` for which the tier had no room. */
static uint64_t adjust_tier(Function *functions, size_t count, Tier tier, uint64_t change,
                            bool raising) {
    Share *shares = NEW_ZEROED(Share, count);
    for (size_t i = 0; i < count; i++)
        if (functions[i].tier == tier)
            shares[i] = functions[i].share;
    change = raising ? shares_raise(shares, count, change) : shares_lower(shares, count, change);
    for (size_t i = 0; i < count; i++)
        if (functions[i].tier == tier)
            functions[i].share = shares[i];
    free(shares);
    return change;
}

static bool balance(Function *functions, size_t count, uint64_t total) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = capped_sum(sum, functions[i].share.amount);
    uint64_t change = larger(sum, total) - smaller(sum, total);
    for (Tier tier = 0; change && tier < TIER_COUNT; tier++)
        change = adjust_tier(functions, count, tier, change, sum < total);
    return change == 0 && sum < MAX_COST;
}

void prof_summary_apply(const Profile *profile, Column *column, const SummaryRows *summary,
                        RowCost cost) {
    if (!column->is_estimate)
        return;
    uint64_t total = column->total;
    Function *functions = functions_of_tree(profile, column);
    for (size_t i = 0; i < summary->count; i++) {
        const SummaryRow *row = &summary->items[i];
        if (functions[row->frame].is_in_tree)
            take_listed(&functions[row->frame], row->individual[cost], total);
    }
    bool is_balanced = balance(functions, profile->frames.count, total);
    for (FrameId frame = 0; is_balanced && frame < profile->frames.count; frame++) {
        int64_t amount =
            (int64_t)functions[frame].share.amount - (int64_t)functions[frame].tree_own;
        if (amount)
            ARRAY_PUSH(column->fixes, (OwnFix){frame, amount});
    }
    free(functions);
}
