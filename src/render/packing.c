#include "render/packing.h"

#include "transform/prune.h"

/* The first two are sent. */
enum { HAS_CHILDREN = 1, HAS_LATER_SIBLING = 2, SHAPE_BITS = 2, IS_SENT = 4 };

enum { DIGIT_BITS = 5, MORE_DIGITS = 1 << DIGIT_BITS, MOST_DIGITS = 13 };

static inline char *pack(char *at, uint64_t value) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; value >= MORE_DIGITS; value >>= DIGIT_BITS)
        *at++ = digits[MORE_DIGITS + value % MORE_DIGITS];
    *at++ = digits[value];
    return at;
}

static void add_column(Packing *packing, const Column *column) {
    if (column && column->total)
        packing->columns[packing->column_count++] = column;
}

/* There is always room for the two that are shown. */
static void choose_columns(Packing *packing, const Subject *shown, const Profile *profile) {
    packing->column_count = 0;
    for (size_t i = 0; i < profile->metrics.count; i++) {
        const char *id = profile->metrics.items[i]->id;
        if (packing->column_count + 4 > MOST_COLUMNS && !metric_is(subject_metric(shown), id))
            continue;
        add_column(packing, profile_column(profile, id, shown->column->run));
        add_column(packing, shown->base ? profile_column(profile, id, shown->base->run) : NULL);
    }
}

bool packing_sends(const Packing *packing, const Track *track) {
    for (size_t i = 0; i < packing->column_count; i++)
        if (packing->columns[i]->metric == track->metric)
            return track->samples.count > 0;
    return false;
}

static void choose_nodes(Packing *packing, const Subject *shown, const Profile *profile) {
    const Trie *trie = &profile->trie;
    choose_columns(packing, shown, profile);
    uint8_t *shapes = NEW_ZEROED(uint8_t, trie->count);
    for (size_t i = 0; i < packing->column_count; i++) {
        const uint64_t *own = packing->columns[i]->own;
        uint64_t bits = 0;
        for (size_t node = 0; node < trie->count; node++) {
            bits |= own[node];
            shapes[node] |= own[node] ? IS_SENT : 0;
        }
        packing->shifts[i] = (unsigned)__builtin_ctzll(bits);
    }
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++)
        for (size_t i = packing_sends(packing, track) ? track->samples.count : 0; i--;)
            shapes[track->samples.items[i].node] |= IS_SENT;
    size_t count = 1;
    for (size_t node = trie->count; node-- > 1;) {
        if (!shapes[node])
            continue;
        uint8_t *parent = &shapes[trie->nodes[node].parent];
        shapes[node] |= *parent & HAS_CHILDREN ? HAS_LATER_SIBLING : 0;
        *parent |= IS_SENT | HAS_CHILDREN;
        count++;
    }
    shapes[NODE_ROOT] |= IS_SENT;
    free(packing->shapes);
    packing->shapes = shapes;
    packing->profile = profile;
    packing->node_count = count;
}

static bool *frames_in_use(const Packing *packing, size_t frame_count) {
    bool *is_used = NEW_ZEROED(bool, frame_count);
    for (size_t node = 0; node < packing->profile->trie.count; node++)
        is_used[packing->profile->trie.nodes[node].frame] |= packing->shapes[node] != 0;
    return is_used;
}

static void choose_frames(Packing *packing, const uint32_t *ranks, size_t count) {
    bool *is_used = frames_in_use(packing, count);
    FrameId *frames = NEW_ZEROED(FrameId, count);
    for (FrameId frame = 0; frame < count; frame++)
        frames[ranks[frame]] = frame;
    packing->frame_index = NEW_ZEROED(uint32_t, count);
    for (size_t rank = 0; rank < count; rank++) {
        if (is_used[frames[rank]]) {
            packing->frame_index[frames[rank]] = (uint32_t)packing->frame_count;
            frames[packing->frame_count++] = frames[rank];
        }
    }
    packing->sent_frames = frames;
    free(is_used);
}

Packing packing_plan(const Subject *subject, const uint32_t *ranks, size_t max_nodes) {
    Packing packing = {0};
    const Profile *profile = subject->profile;
    choose_nodes(&packing, subject, profile);
    if (packing.node_count - 1 > max_nodes) {
        packing.pruned = NEW_ARRAY(Profile, 1);
        *packing.pruned = prune_to_heaviest(profile, max_nodes);
        choose_nodes(&packing, subject, packing.pruned);
    }
    choose_frames(&packing, ranks, profile->frames.count);
    return packing;
}

void packing_free(Packing *packing) {
    if (packing->pruned)
        profile_free(packing->pruned);
    free(packing->pruned);
    free(packing->shapes);
    free(packing->sent_frames);
    free(packing->frame_index);
    *packing = (Packing){0};
}

static inline void write_node(const Packing *packing, NodeId node, Writer *out) {
    const Trie *trie = &packing->profile->trie;
    uint64_t costs[MOST_COLUMNS + 1];
    size_t count = 0;
    uint64_t shape = packing->shapes[node] & (HAS_CHILDREN | HAS_LATER_SIBLING);
    for (size_t i = 0; i < packing->column_count; i++) {
        costs[count] = packing->columns[i]->own[node] >> packing->shifts[i];
        shape |= (uint64_t)(costs[count] != 0) << (SHAPE_BITS + i);
        count += costs[count] != 0;
    }
    char *at = writer_reserve(out, (size_t)(2 + MOST_COLUMNS) * MOST_DIGITS);
    at = pack(pack(at, shape), packing->frame_index[trie->nodes[node].frame]);
    for (size_t i = 0; i < count; i++)
        at = pack(at, costs[i]);
    out->size = (size_t)(at - out->data);
}

void packing_write_nodes(const Packing *packing, Writer *out) {
    NodeId *order = trie_preorder(&packing->profile->trie);
    for (size_t i = 0; i < packing->profile->trie.count; i++)
        if (packing->shapes[order[i]])
            write_node(packing, order[i], out);
    free(order);
}

uint32_t *packing_node_index(const Packing *packing) {
    const Trie *trie = &packing->profile->trie;
    NodeId *order = trie_preorder(trie);
    uint32_t *index = NEW_ZEROED(uint32_t, trie->count);
    for (uint32_t i = 0, sent = 0; i < trie->count; i++)
        if (packing->shapes[order[i]])
            index[order[i]] = sent++;
    free(order);
    return index;
}

uint64_t packing_cost_step(const Track *track) {
    uint64_t bits = 0;
    for (size_t i = 0; i < track->samples.count; i++)
        bits |= track->samples.items[i].cost;
    return bits && track->timing != TIMING_SPREAD ? bits & -bits : 1;
}

/* 0, -1, 1, -2, 2... become 0, 1, 2, 3, 4... */
static inline uint64_t signed_difference(uint64_t value, uint64_t from) {
    return value >= from ? 2 * (value - from) : 2 * (from - value) - 1;
}

void packing_write_samples(const Track *track, uint64_t cost_step, const uint32_t *node_index,
                           Writer *out) {
    uint64_t previous_end = 0;
    for (const Sample *sample = track->samples.items; sample < ARRAY_END(track->samples);
         sample++) {
        uint64_t length = sample->end - sample->start;
        char *at = writer_reserve(out, (size_t)4 * MOST_DIGITS);
        at = pack(pack(at, signed_difference(sample->start, previous_end)), length);
        at = pack(pack(at, node_index[sample->node]), track->timing == TIMING_SPREAD
                                                          ? signed_difference(sample->cost, length)
                                                          : sample->cost / cost_step);
        out->size = (size_t)(at - out->data);
        previous_end = sample->end;
    }
}
