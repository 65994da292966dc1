/* Says in a sentence what a schedule shows, and what it could not. */
#pragma once

#include "read/activity/schedule.h"

void findings_report(const Schedule *schedule);
