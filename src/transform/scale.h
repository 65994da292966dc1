/* Restates costs in another unit. */
#pragma once

#include "model/profile.h"

/* Gives a metric's counts at least so many decimals. False, with nothing changed, on overflow. */
bool scale_to_decimals(Profile *profile, Metric *metric, unsigned decimals);

/* Multiplies the column's costs so that they add up to exactly `total`. */
void scale_to_total(const Profile *profile, Column *column, uint64_t total);
