/* A subject's costs by the user's files and lines. */
#pragma once

#include "source/project.h"
#include "view/functions.h"

/* Costs before and after. The first are NULL unless comparing. */
typedef struct {
    Sums base, shown;
} Sides;

/* The frames that start on one line, or a single frame that has none. */
typedef struct {
    FileId file;
    uint32_t line;               /* 0 if there is none */
    uint32_t first_frame, count; /* positions in `frames` */
} Spot;

typedef struct {
    FrameList frames;
    ARRAY(Spot) spots;     /* by file, then by line, and last those without */
    uint32_t *first_spots; /* by file, and one more for the end */
    Sides of_spot, of_file;
    /* By frame: its own cost and that of the libraries that it calls, or the change in that. */
    int64_t *heat;
    ARRAY(FileId) files; /* those with cost, the hottest first */
} SourceCosts;

/* The subject's names must lead to a project. */
SourceCosts source_costs_new(const Subject *subject);
void source_costs_free(SourceCosts *costs);
