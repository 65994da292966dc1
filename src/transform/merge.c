#include "transform/merge.h"

#include "base/number.h"
#include "transform/join.h"
#include "transform/scale.h"
#include "transform/transfer.h"

static bool same_unit(const Metric *a, const Metric *b) {
    return strcmp(a->unit, b->unit) == 0 && a->quantity == b->quantity &&
           (a->quantity == QUANTITY_COUNT || a->amount == b->amount);
}

static Numeral describe_unit(const Metric *metric) {
    Numeral text = numeral_of(metric->unit);
    if (metric->quantity == QUANTITY_TIME && metric->amount != 1)
        text = numeral_append(numeral_append(text, " of "), number_duration(metric->amount).text);
    return text;
}

/* `verb` tells of the later file, if `other` lacks one of the profile's metrics. */
static bool check_metrics(const Profile *profile, const Profile *other, const char *verb,
                          Place place, Log *log) {
    for (size_t i = 0; i < profile->metrics.count; i++)
        if (!profile_metric(other, profile->metrics.items[i]->id))
            return LOG_ERROR(log, place,
                             "it %s the metric `%s`, unlike the files before it; draw them apart, "
                             "as with --batch",
                             verb, profile->metrics.items[i]->id);
    return true;
}

static bool align_units(Profile *into, Profile *from, Metric *later, Place place, Log *log) {
    Metric *earlier = profile_metric(into, later->id);
    if (!same_unit(earlier, later))
        return LOG_ERROR(log, place,
                         "its unit for `%s` is %s, but that of the files before it is %s; draw "
                         "them apart, as with --batch",
                         later->id, describe_unit(later).text, describe_unit(earlier).text);
    return (scale_to_decimals(into, earlier, later->decimals) &&
            scale_to_decimals(from, later, earlier->decimals)) ||
           LOG_ERROR(log, place, "the merged total is too large for 64 bits");
}

bool merge_check_heaps(const Profile *profile, const Profile *other, Place place, Log *log) {
    if (!profile->heaps.count || !other->heaps.count)
        return true;
    const Heap *heap = &profile->heaps.items[0];
    const Heap *others = &other->heaps.items[0];
    if (heap->breakdown != others->breakdown)
        return LOG_ERROR(log, place,
                         "its bands are those of `+RTS -h%c` and the other file's of `-h%c`, which "
                         "do not match; draw them apart, as with --batch",
                         BREAKDOWN_LETTERS[others->breakdown], BREAKDOWN_LETTERS[heap->breakdown]);
    if (heap->breakdown == BY_COST_CENTRE && !heap->stamp != !others->stamp)
        return LOG_ERROR(log, place,
                         "a .hp file alone has cut stacks and no modules, so its cost centres do "
                         "not match the other's; compare two eventlogs, or two .hp files");
    return heap->is_selection == others->is_selection ||
           LOG_ERROR(log, place,
                     "one file has the whole heap and the other only part of it; record both with "
                     "the same +RTS -h flags");
}

/* One run writes both a .hp file and an eventlog, and their sum would count it twice. */
static bool check_heap_files(const Profile *into, const Profile *from, Place place, Log *log) {
    if (join_is_heap_file(into) == join_is_heap_file(from))
        return merge_check_heaps(into, from, place, log);
    return LOG_ERROR(log, place,
                     "a .hp file goes only with others, or alone with its run's `+RTS -P` report; "
                     "an eventlog holds the same censuses, and needs no other file");
}

/* A sum lacks the runtime's costs only if all its parts do. */
static void align_runtime(Profile *into, Profile *from) {
    for (size_t i = 0; i < from->columns.count; i++) {
        Column *later = from->columns.items[i];
        Column *earlier = profile_column(into, later->metric->id, later->run);
        if (!earlier || earlier->omits_runtime == later->omits_runtime)
            continue;
        earlier->omits_runtime = later->omits_runtime = false;
        profile_notice_loss(into, "Only some of the files record GC and other runtime costs.");
    }
}

bool merge_profiles(Profile *into, Profile *from, const char *path, Log *log) {
    Place place = {path, 0};
    if (into->runs.count != from->runs.count)
        return LOG_ERROR(log, place, "stacks with one count and with two cannot be merged");
    if (!check_heap_files(into, from, place, log) ||
        !check_metrics(from, into, "has", place, log) ||
        !check_metrics(into, from, "lacks", place, log))
        return false;
    for (size_t i = 0; i < from->metrics.count; i++)
        if (!align_units(into, from, from->metrics.items[i], place, log))
            return false;
    align_runtime(into, from);
    FrameId *frame_map = transfer_frames(into, from);
    bool fits = transfer_stacks(into, from, frame_map, 0);
    free(frame_map);
    into->heap_sizes.count = 0; /* those of several runs make no one curve */
    profile_drop_findings(into);
    return fits || LOG_ERROR(log, place, "the merged total is too large for 64 bits");
}
