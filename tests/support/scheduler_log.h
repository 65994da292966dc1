/* Writes a scheduler's eventlog from a script, whose parts end in semicolons. Most are a time and
 * an event:
 *
 *     10 run 1            20 stop 1 7         15 wake 1          0 label 1 worker
 *     30 gc               40 end              40 generation 1    12 say START job
 *     50 sync             60 synced           70 mark text
 *
 * `block 0` ends a block of that capability, and `block` one of the global buffer. */
#pragma once

#include "support/binary_logs.h"

void scheduler_add(EventWriter *log, const char *script);

/* Gives the file's name. */
const char *scheduler_save(const char *script);
