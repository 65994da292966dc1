#include "view/cause.h"

#include "base/number.h"
#include "view/functions.h"

/* By frame, in the run with the smaller total and in that with the larger. */
typedef struct {
    Sums less, more;
} Ends;

static uint64_t excess(const uint64_t *more, const uint64_t *less, FrameId frame) {
    return more[frame] > less[frame] ? more[frame] - less[frame] : 0;
}

static void undo_rename(uint64_t *before, Rename rename) {
    before[rename.after] += before[rename.before];
    before[rename.before] = 0;
}

static FrameId most_own_change(Ends ends, size_t count) {
    FrameId best = FRAME_ALL;
    for (FrameId frame = 0; frame < count; frame++)
        if (excess(ends.more.own, ends.less.own, frame) >
            excess(ends.more.own, ends.less.own, best))
            best = frame;
    return best;
}

/* GHC's names for expressions that had none tell a reader nothing. */
static bool is_nameless(const Frame *frame) {
    static const char *const labels[] = {"lvl", "lvl*", "ds", "ds*", "sat", "sat*", "$j", "$j*"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (slice_is(frame->label, labels[i]))
            return true;
    return false;
}

/* Of the functions that hold three quarters of the change, the one that holds least besides. One
 * that holds nine tenths of everything would explain any change, and so explains none. */
static FrameId innermost_holder(const Subject *comparison, Ends ends, uint64_t less,
                                uint64_t more) {
    const Frames *frames = &comparison->profile->frames;
    FrameId best = FRAME_NONE;
    for (FrameId frame = FRAME_TOO_SMALL + 1; frame < frames->count; frame++) {
        if ((Wide)excess(ends.more.total, ends.less.total, frame) * 4 < (Wide)(more - less) * 3 ||
            (Wide)ends.less.total[frame] * 10 > (Wide)less * 9 ||
            is_nameless(&frames->items[frame]))
            continue;
        if (best == FRAME_NONE || ends.more.total[frame] < ends.more.total[best] ||
            (ends.more.total[frame] == ends.more.total[best] &&
             ends.more.own[frame] > ends.more.own[best]))
            best = frame;
    }
    return best;
}

FrameId cause_of_change(const Subject *comparison, const Renames *renames) {
    uint64_t before = subject_base_total(comparison);
    uint64_t after = subject_total(comparison);
    if (before == after)
        return FRAME_NONE;
    Functions functions = functions_sum(comparison);
    for (size_t i = 0; i < renames->count; i++) {
        undo_rename(functions.base_cost.own, renames->items[i]);
        undo_rename(functions.base_cost.total, renames->items[i]);
    }
    Ends ends = before < after ? (Ends){functions.base_cost, functions.cost}
                               : (Ends){functions.cost, functions.base_cost};
    FrameId cause = innermost_holder(comparison, ends, before < after ? before : after,
                                     before < after ? after : before);
    if (cause == FRAME_NONE)
        cause = most_own_change(ends, functions.count);
    functions_free(&functions);
    return cause;
}
