/* The sentence that a picture's heading leads with. */
#pragma once

#include "base/writer.h"
#include "view/subject.h"

/* Writes the profile's findings about the subject's metric. Without any, it is GC's share of the
 * time if that is large, and otherwise nothing. */
void finding_write(Writer *out, const Subject *subject);
