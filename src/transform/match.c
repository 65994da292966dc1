#include "transform/match.h"

#include "base/intern.h"

#include <ctype.h>

typedef struct {
    const Subject *const *sides;
    bool by_shown_name;
    Interner labels[SIDE_COUNT]; /* of every frame */
    Interner stems[SIDE_COUNT];  /* of the labels that the other side lacks */
} Matcher;

/* GHC's uniques are a letter and a number in base 62. */
static bool looks_like_unique(Slice text, bool is_caf) {
    if (text.size < 3 || text.size > 7 || !islower((unsigned char)text.data[0]))
        return false;
    bool is_word = true;
    for (size_t i = 0; i < text.size; i++) {
        if (!isalnum((unsigned char)text.data[i]))
            return false;
        is_word &= islower((unsigned char)text.data[i]) != 0;
    }
    return is_caf || !is_word;
}

/* The label without its compiler suffix, or nothing if it has none. Floated-out constants are
 * also numbered anew, as in CAF:lvl12_r2pV. */
static Slice stem_of(Slice label) {
    size_t underscore = slice_find_last(label, '_');
    bool is_caf = slice_contains(label, "CAF:");
    if (!looks_like_unique(slice_drop(label, underscore + 1), is_caf))
        return SLICE("");
    Slice stem = slice_take(label, underscore);
    while (is_caf && stem.size && is_digit(stem.data[stem.size - 1]))
        stem.size--;
    return stem;
}

static InternKey key_of(const Matcher *matcher, int side, FrameId id) {
    const Subject *subject = matcher->sides[side];
    if (matcher->by_shown_name)
        return (InternKey){subject->names->items[id].shown, SLICE("")};
    const Frame *frame = &subject->profile->frames.items[id];
    return (InternKey){frame->label, frame->module};
}

/* A label that both sides have is left whole, so that a user's own `read_sha1` is never cut. */
static Slice unpaired_stem(const Matcher *matcher, int side, InternKey key) {
    bool is_paired = intern_find(&matcher->labels[!side], key.first, key.second) != INTERN_ABSENT;
    return is_paired ? SLICE("") : stem_of(key.first);
}

static void collect_labels(Matcher *matcher, int side) {
    for (FrameId id = 0; id < matcher->sides[side]->names->count; id++) {
        InternKey key = key_of(matcher, side, id);
        intern(&matcher->labels[side], key.first, key.second);
    }
}

static void collect_stems(Matcher *matcher, int side) {
    for (FrameId id = 0; id < matcher->sides[side]->names->count; id++) {
        InternKey key = key_of(matcher, side, id);
        Slice stem = unpaired_stem(matcher, side, key);
        if (stem.size)
            intern(&matcher->stems[side], stem, key.second);
    }
}

typedef struct {
    Frames *frames;
    Interner keys;
    ARRAY(FrameId) frame_of_key;
    Arena storage;
} Pairs;

static FrameId pair_frame(const Matcher *matcher, Pairs *pairs, int side, FrameId id) {
    Frame frame = matcher->sides[side]->profile->frames.items[id];
    InternKey key = key_of(matcher, side, id);
    Slice stem = unpaired_stem(matcher, side, key);
    if (stem.size && intern_find(&matcher->stems[!side], stem, key.second) != INTERN_ABSENT) {
        key.first = arena_join(&pairs->storage, (Slice[]){stem, SLICE("_*")}, 2);
        frame.label = arena_join(&pairs->storage, (Slice[]){stem_of(frame.label), SLICE("_*")}, 2);
    }
    uint32_t key_id = intern(&pairs->keys, key.first, key.second);
    if (key_id == pairs->frame_of_key.count)
        ARRAY_PUSH(pairs->frame_of_key, frames_intern(pairs->frames, &frame));
    return pairs->frame_of_key.items[key_id];
}

void match_frames(Frames *paired, const Subject *const sides[SIDE_COUNT],
                  FrameId *maps[SIDE_COUNT]) {
    Matcher matcher = {.sides = sides,
                       .by_shown_name = subject_measure(sides[SIDE_AFTER])->is_unnamed ||
                                        subject_measure(sides[SIDE_BASE])->is_unnamed};
    for (int side = 0; side < SIDE_COUNT; side++)
        collect_labels(&matcher, side);
    for (int side = 0; side < SIDE_COUNT; side++)
        collect_stems(&matcher, side);

    Pairs pairs = {.frames = paired};
    ARRAY_RESERVE(pairs.frame_of_key, 1);
    for (int side = 0; side < SIDE_COUNT; side++) {
        maps[side] = NEW_ZEROED(FrameId, sides[side]->names->count);
        for (FrameId id = FRAME_ALL + 1; id < sides[side]->names->count; id++)
            maps[side][id] = pair_frame(&matcher, &pairs, side, id);
    }

    for (int side = 0; side < SIDE_COUNT; side++) {
        interner_free(&matcher.labels[side]);
        interner_free(&matcher.stems[side]);
    }
    interner_free(&pairs.keys);
    free(pairs.frame_of_key.items);
    arena_free(&pairs.storage);
}
