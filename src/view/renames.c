#include "view/renames.h"

#include "base/sort.h"
#include "view/figures.h"

/* Costs that differ by less than one part in SAME_COST are the same. Where only samples speak, a
 * function with less than one part in LEAST_SAMPLED comes and goes by chance. */
enum { SAME_COST = 50, LEAST_SAMPLED = 100, MOST_WITNESSES = 2 };

/* What one run says of its functions. */
typedef struct {
    bool *is_used;                   /* by node */
    uint64_t *costs[MOST_WITNESSES]; /* by frame, with its callees */
    bool *has_frame;
} Evidence;

typedef struct {
    const Profile *profile;
    Subject witnesses[MOST_WITNESSES]; /* the metrics that repeat exactly, or else the one shown */
    size_t witness_count;
    bool is_sampled;
} Inquiry;

/* A function that only one of the runs has. */
typedef struct {
    uint64_t place; /* a hash of its callers and callees */
    uint64_t cost;
    FrameId frame;
} Stray;

typedef ARRAY(Stray) Strays;

static Inquiry inquiry_of(const Subject *comparison) {
    static const char *const steady[MOST_WITNESSES] = {METRIC_ALLOC, METRIC_ENTRIES};
    Inquiry inquiry = {comparison->profile};
    for (size_t i = 0; i < COUNT_OF(steady); i++) {
        Subject witness = subject_in_metric(comparison, steady[i]);
        if (witness.base && subject_has_cost(&witness))
            inquiry.witnesses[inquiry.witness_count++] = witness;
    }
    inquiry.is_sampled = !inquiry.witness_count;
    if (inquiry.is_sampled)
        inquiry.witnesses[inquiry.witness_count++] = *comparison;
    return inquiry;
}

static Evidence gather(const Inquiry *inquiry, bool is_base) {
    const Trie *trie = &inquiry->profile->trie;
    size_t frame_count = inquiry->profile->frames.count;
    Evidence evidence = {NEW_ZEROED(bool, trie->count), .has_frame = NEW_ZEROED(bool, frame_count)};
    for (size_t i = 0; i < inquiry->witness_count; i++) {
        const Subject *witness = &inquiry->witnesses[i];
        uint64_t *totals = trie_totals(trie, (is_base ? witness->base : witness->column)->own);
        evidence.costs[i] = NEW_ZEROED(uint64_t, frame_count);
        for (size_t node = 0; node < trie->count; node++) {
            evidence.is_used[node] |= totals[node] > 0;
            evidence.has_frame[trie->nodes[node].frame] |= totals[node] > 0;
            evidence.costs[i][trie->nodes[node].frame] += totals[node];
        }
        free(totals);
    }
    return evidence;
}

static void evidence_free(Evidence *evidence) {
    free(evidence->is_used);
    free(evidence->has_frame);
    for (size_t i = 0; i < MOST_WITNESSES; i++)
        free(evidence->costs[i]);
}

/* By frame. Strays all look alike as neighbours, since local functions are renamed with theirs. */
static uint64_t *hash_places(const Profile *profile, const Evidence *run, const Evidence *other) {
    uint64_t *places = NEW_ZEROED(uint64_t, profile->frames.count);
    for (size_t node = 1; node < profile->trie.count; node++) {
        if (!run->is_used[node])
            continue;
        FrameId callee = profile->trie.nodes[node].frame;
        FrameId caller = profile->trie.nodes[profile->trie.nodes[node].parent].frame;
        places[callee] += hash_pair(1, other->has_frame[caller] ? caller : FRAME_NONE);
        places[caller] += hash_pair(2, other->has_frame[callee] ? callee : FRAME_NONE);
    }
    return places;
}

/* By place, and then by cost. */
static Strays find_strays(const Inquiry *inquiry, const Evidence *run, const Evidence *other) {
    const Frames *frames = &inquiry->profile->frames;
    uint64_t least = inquiry->is_sampled ? run->costs[0][FRAME_ALL] / LEAST_SAMPLED : 0;
    uint64_t *places = hash_places(inquiry->profile, run, other);
    Strays strays = {0};
    for (FrameId frame = 0; frame < frames->count; frame++)
        if (run->has_frame[frame] && !other->has_frame[frame] && run->costs[0][frame] >= least &&
            frames->items[frame].kind != FRAME_SYNTHETIC)
            ARRAY_PUSH(strays, (Stray){places[frame], run->costs[0][frame], frame});
    free(places);
    SORT_BY_MEMBER(strays, Stray, cost);
    SORT_BY_MEMBER(strays, Stray, place);
    return strays;
}

static bool costs_agree(const Evidence *before, const Evidence *after, Rename rename) {
    for (size_t i = 0; i < MOST_WITNESSES && before->costs[i]; i++) {
        uint64_t cost = before->costs[i][rename.before];
        if (figure_distance(cost, after->costs[i][rename.after]) > cost / SAME_COST)
            return false;
    }
    return true;
}

static void sort_by_cost(Renames *renames, const uint64_t *costs) {
    Keyed *order = NEW_ARRAY(Keyed, renames->count);
    for (uint32_t i = 0; i < renames->count; i++)
        order[i] = (Keyed){~costs[renames->items[i].after], i};
    sort_keyed(order, renames->count);
    sort_apply(order, renames->items, renames->count, sizeof(Rename));
    free(order);
}

Renames renames_find(const Subject *comparison) {
    Inquiry inquiry = inquiry_of(comparison);
    Evidence before = gather(&inquiry, true);
    Evidence after = gather(&inquiry, false);
    Strays gone = find_strays(&inquiry, &before, &after);
    Strays fresh = find_strays(&inquiry, &after, &before);
    Renames renames = {0};
    for (size_t i = 0, j = 0; i < gone.count && j < fresh.count;) {
        Stray old = gone.items[i];
        Stray new = fresh.items[j];
        Rename rename = {old.frame, new.frame};
        if (old.place == new.place && costs_agree(&before, &after, rename)) {
            ARRAY_PUSH(renames, rename);
            i++, j++;
        } else if (old.place == new.place ? old.cost < new.cost : old.place < new.place) {
            i++;
        } else {
            j++;
        }
    }
    if (renames.count)
        sort_by_cost(&renames, after.costs[0]);
    free(gone.items);
    free(fresh.items);
    evidence_free(&before);
    evidence_free(&after);
    return renames;
}
