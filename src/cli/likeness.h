/* Makes a trend's runs alike, as a diff does its two sides, so that a change in how they were
 * recorded does not pass for a change in the program. */
#pragma once

#include "cli/options.h"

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
