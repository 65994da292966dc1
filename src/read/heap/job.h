/* The JOB line of a .hp file: "program arguments +RTS flags". Only a profiling build writes more
 * than the program. The arguments can hold secrets, so none of their text is kept. */
#pragma once

#include "read/heap/keeper.h"

#define JOB_START "JOB \""

/* Takes what follows JOB_START, and sets the program's name and what the flags tell of the heap. */
void job_line_read(CensusKeeper *keeper, Slice job);

/* Corrects the breakdown where the labels tell it, since the flags may be missing. */
void job_infer_breakdown(CensusKeeper *keeper);
