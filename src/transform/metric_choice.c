#include "transform/metric_choice.h"

#include "base/writer.h"

static bool has_cost(const Profile *profile, const Metric *metric) {
    for (size_t i = 0; i < profile->columns.count; i++)
        if (profile->columns.items[i]->metric == metric && profile->columns.items[i]->total)
            return true;
    return false;
}

typedef struct {
    const Side *sides;
    size_t count;
    Log *log;
} Chooser;

static Metric *metric_of_side(const Chooser *chooser, const Side *side, const char *id) {
    Metric *unnamed = chooser->count > 1 ? profile_unnamed_metric(side->profile) : NULL;
    return unnamed ? unnamed : profile_metric(side->profile, id);
}

/* The first side without cost in the metric, or NULL. */
static const Side *side_lacking(const Chooser *chooser, const char *id) {
    for (const Side *side = chooser->sides; side < chooser->sides + chooser->count; side++)
        if (!has_cost(side->profile, metric_of_side(chooser, side, id)))
            return side;
    return NULL;
}

/* The first profile that says what it counts, if there is one. */
static const Profile *leading_profile(const Chooser *chooser) {
    for (size_t i = 0; i < chooser->count; i++)
        if (!profile_unnamed_metric(chooser->sides[i].profile))
            return chooser->sides[i].profile;
    return chooser->sides[0].profile;
}

static const char *first_with_cost(const Chooser *chooser) {
    static const char *const usual[] = {METRIC_TIME, METRIC_LIVE, METRIC_ALLOC, METRIC_RUNNING};
    const Profile *profile = leading_profile(chooser);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (!side_lacking(chooser, usual[i]))
            return usual[i];
    for (size_t i = 0; i < profile->metrics.count; i++)
        if (!side_lacking(chooser, profile->metrics.items[i]->id))
            return profile->metrics.items[i]->id;
    return profile->metrics.count ? profile->metrics.items[0]->id : METRIC_TIME;
}

static const char *option_prefix(const char *id) {
    static const char *const short_forms[] = {METRIC_TIME, METRIC_ALLOC, METRIC_ENTRIES,
                                              METRIC_LIVE};
    for (size_t i = 0; i < COUNT_OF(short_forms); i++)
        if (strcmp(id, short_forms[i]) == 0)
            return "--";
    return "--metric ";
}

static bool explain_lack(const Chooser *chooser, const Side *side, const char *id) {
    const Profile *profile = side->profile;
    const Advice *advice = profile->advice;
    while (advice->metric && strcmp(advice->metric, id) != 0)
        advice++;
    Writer text = {0};
    if (advice->text)
        write_format(&text, ": %s", advice->text);
    for (size_t i = 0, listed = 0; !profile_unnamed_metric(profile) && i < profile->metrics.count;
         i++)
        if (has_cost(profile, profile->metrics.items[i]))
            write_format(&text, "%s%s", listed++ ? ", " : "; the file has ",
                         profile->metrics.items[i]->id);
    log_record_error(chooser->log, (Place){side->name, 0}, "there is nothing to show for %s%s%.*s",
                     option_prefix(id), id, SLICE_ARGS(writer_contents(&text)));
    writer_free(&text);
    return false;
}

/* An input that should have had time declares that metric, though it has no cost. */
static const char *question_default(const Chooser *chooser, const char *id) {
    const Side *timeless = side_lacking(chooser, METRIC_TIME);
    size_t folded = 0;
    bool expects_time = false;
    bool has_time = false;
    for (size_t i = 0; i < chooser->count; i++) {
        const Profile *profile = chooser->sides[i].profile;
        const Metric *time =
            profile_unnamed_metric(profile) ? NULL : profile_metric(profile, METRIC_TIME);
        folded += profile_unnamed_metric(profile) != NULL;
        expects_time |= time != NULL;
        has_time |= has_cost(profile, time);
    }
    if (timeless && expects_time)
        log_warning(chooser->log, (Place){timeless->name, 0},
                    "it records no time, so this shows %s%s", option_prefix(id), id);
    if (folded && folded < chooser->count)
        return "one side is folded stacks, which do not say what they count; add --time or --alloc";
    return timeless && has_time
               ? "only one side records any time; run for longer, or name a metric such as --alloc"
               : NULL;
}

bool metric_choose(MetricChoice *choice, const Side *sides, size_t count, const char *asked,
                   Log *log) {
    Chooser chooser = {sides, count, log};
    const Metric *named = asked ? profile_metric_named(leading_profile(&chooser), asked) : NULL;
    *choice = (MetricChoice){named ? named->id : asked};
    if (!asked)
        choice->id = first_with_cost(&chooser);
    const Side *lacking = side_lacking(&chooser, choice->id);
    if (lacking)
        return explain_lack(&chooser, lacking, choice->id);
    if (!asked)
        choice->doubt = question_default(&chooser, choice->id);
    for (size_t i = 0; i < count; i++)
        metric_of_side(&chooser, &sides[i], choice->id)->id =
            arena_copy(&sides[i].profile->storage, slice_of(choice->id)).data;
    return true;
}
