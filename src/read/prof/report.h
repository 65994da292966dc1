/* What GHC's text and JSON reports have in common: three metrics, and totals to be true to. */
#pragma once

#include "read/reader.h"

/* A row's costs, in the order of the profile's columns. The header totals the first two. */
typedef enum { COST_TICKS, COST_BYTES, COST_ENTRIES, ROW_COSTS, TOTALLED_COSTS = 2 } RowCost;

#define GHC_LABEL_MISSING "(missing)"

extern const Advice ghc_report_advice[];

void ghc_add_columns(Profile *profile);

static inline Column *ghc_column(const Profile *profile, RowCost cost) {
    return profile->columns.items[cost];
}

/* Adds a row's own ticks, bytes and entries. */
static inline bool ghc_add_costs(Reader *reader, NodeId node, const uint64_t costs[ROW_COSTS]) {
    for (RowCost cost = 0; cost < ROW_COSTS; cost++)
        if (!reader_add(reader, ghc_column(reader->profile, cost), node, costs[cost]))
            return false;
    return true;
}

/* The grey child of `parent` for cost that a damaged report fails to account for. */
static inline NodeId ghc_missing_child(Profile *profile, NodeId parent) {
    return trie_child(&profile->trie, parent,
                      frames_synthetic(&profile->frames, GHC_LABEL_MISSING));
}

/* Holds exact rows to the header's totals. A shortfall is damage, and becomes a frame of its own
 * where that is forgiven. */
bool ghc_reconcile(Reader *reader, const uint64_t totals[TOTALLED_COSTS]);
