#include "cli/analysis/censuses.h"

#include "cli/outputs.h"
#include "transform/census.h"

/* The first of the options that are only for censuses, or NULL. */
static const char *census_option(const Options *options) {
    if (options->growth)
        return "--growth";
    if (options->output->report == report_series)
        return "--to series";
    return options->read.at ? "--at" : NULL;
}

const char *censuses_asked_metric(const Options *options) {
    return !options->read.metric && census_option(options) ? METRIC_LIVE : options->read.metric;
}

bool censuses_choose_for_filters(Profile *profile, const Options *options) {
    if (!profile->heaps.count || !filter_is_wanted(&options->filter))
        return true;
    Names names = names_new(&profile->frames, &options->names);
    Subject subject = {profile, &names, profile_column(profile, METRIC_LIVE, 0)};
    bool *is_kept = filter_find_kept(&subject, &options->filter);
    bool fits = census_choose(profile, is_kept);
    free(is_kept);
    names_free(&names);
    return fits;
}

static bool check_options(const Analysis *side, const Options *options, Place place, Log *log) {
    const Profile *profile = &side->profile;
    const char *option = census_option(options);
    if (option && (!profile->heaps.count || strcmp(side->metric_id, METRIC_LIVE) != 0))
        return LOG_ERROR(log, place,
                         "%s is about the censuses of a heap profile, and `%s` has none", option,
                         side->metric_id);
    if (options->output->report == report_series && profile->heaps.count > 1)
        return LOG_ERROR(log, place,
                         "--to series takes one heap profile, since each has its own times; "
                         "--batch writes a file for each");
    for (size_t i = 0; options->growth && i < profile->heaps.count; i++)
        if (profile->heaps.items[i].census_count < 2)
            return LOG_ERROR(log, place,
                             "--growth needs two censuses, and there is one; widen any --start and "
                             "--end, or take them more often, as with `+RTS -i0.01`");
    return true;
}

bool censuses_choose(Analysis *side, const Options *options, Place place, Log *log) {
    if (!check_options(side, options, place, log))
        return false;
    if (!side->profile.heaps.count)
        return true;
    if (!censuses_choose_for_filters(&side->profile, options) ||
        (options->growth && !census_compare_with_first(&side->profile)))
        return LOG_ERROR(log, place, "the merged total is too large for 64 bits");
    if (options->growth) {
        side->base_run = 0;
        side->run = 1;
    }
    return true;
}
