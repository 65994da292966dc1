/* Makes a diff's two sides or a trend's runs alike, so that a change in how they were
 * recorded does not pass for a change in the program. */
#pragma once

#include "cli/options.h"

/* Takes from the run what the other's kind of recording lacks: runtime costs, and exact figures.
 * The other has the metric with this id or, if that is NULL, all of the run's. */
bool likeness_match(Profile *run, const Profile *other, const char *metric_id,
                    const Options *options, Log *log);

/* Why a metric cannot be compared over the runs. */
typedef struct {
    const char *metric_id;
    Slice message;
} Clash;

/* What the runs so far call for. Start with `likeness_new`. */
typedef struct {
    Profile like; /* empty columns, with the units and flaws that every run is given */
    ARRAY(Clash) clashes;
    bool mixes_folded;     /* with other formats, so frames pair by name alone */
    const char *folded_id; /* what those then count; the caller sets it once that is chosen */
    bool is_stale;         /* earlier runs should have been levelled in another way */
} Likeness;

static inline Likeness likeness_new(void) {
    return (Likeness){profile_new()};
}

void likeness_free(Likeness *likeness);

/* Learns from the run, and levels it. A metric that clashes is removed from it. */
bool likeness_level(Likeness *likeness, Profile *run, const char *path, const Options *options,
                    Log *log);
