/* The sentence that a picture's heading leads with. */
#pragma once

#include "base/writer.h"
#include "view/subject.h"

/* Writes the profile's findings about the subject's metric. Without any, it is the function behind
 * a comparison's change or GC's share of the time, if those are large, and otherwise nothing. */
void finding_write(Writer *out, const Subject *subject);
