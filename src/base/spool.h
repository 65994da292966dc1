/* Records that are written once and then read in order, however many there are. Past a few
 * megabytes they go to a temporary file. */
#pragma once

#include "base/log.h"

typedef struct Spool Spool;

/* Each result of these two is released once. */
Spool *spool_new(void);
Spool *spool_share(Spool *spool);
void spool_release(Spool *spool);

/* Returns its offset. */
uint64_t spool_add(Spool *spool, Slice record);

/* Gives the record at `*offset`, which is 0 for the first, and moves that to the next. The record
 * is valid until the next call. False at the end, and after a failure. */
bool spool_next(Spool *spool, uint64_t *offset, Slice *record);

/* The errno of its first failure, or 0. */
int spool_error(const Spool *spool);

/* False, with an error in the log, if it has failed. */
bool spool_check(const Spool *spool, Place place, Log *log);
