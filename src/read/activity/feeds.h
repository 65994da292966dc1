/* Puts the steps of all capabilities in order of time. Each capability's blocks are in order, but
 * one can be written hours after another's. So a first pass notes where each one's events lie, and
 * a second reads them side by side, a few kilobytes at a time. */
#pragma once

#include "read/activity/steps.h"
#include "read/replay.h"

enum { MOST_CAPABILITIES = 1024 };

/* Whole events that lie together in the replay. */
typedef struct {
    uint64_t offset, size;
} Piece;

typedef struct {
    uint16_t capability;
    Range blocks; /* when the first began, and when the last did */
    ARRAY(Piece) pieces;
    size_t next_piece;
    Steps steps; /* the latest that were read */
    size_t next_step;
    uint64_t next_key; /* of that step */
    Step head;         /* the one before it, which is in the tournament */
} Feed;

typedef struct {
    Replay replay;
    const EventScan *scan;
    StepNames *names;
    ARRAY(Feed) all;                           /* the first is the global buffer's */
    uint16_t by_capability[MOST_CAPABILITIES]; /* 0 for one without a feed */

    /* A tournament with the feeds as leaves. A key is the time of a feed's head, shifted to
     * make room for the feed's index, and each inner key is the lesser of the two below it. */
    uint64_t *keys;
    unsigned feed_bits;
} Feeds;

/* Call it before taking any bytes. */
void feeds_open(Feeds *feeds, Reader *reader, const EventScan *scan, StepNames *names);
void feeds_close(Feeds *feeds);

/* For the first pass. The second is an EventWatcher's `see`, and the last is for the few steps of
 * the global buffer. */
void feeds_note_block(Feeds *feeds, uint16_t capability, uint64_t time);
void feeds_note_events(void *context, uint16_t capability, uint64_t offset, Slice events);
void feeds_note_global(Feeds *feeds, Step step);

/* Starts the second pass. */
bool feeds_rewind(Feeds *feeds);

typedef struct {
    Step step;
    uint32_t feed;
} FeedStep;

/* Stores the next steps and returns how many, which is 0 at the end. */
size_t feeds_take(Feeds *feeds, FeedStep *steps, size_t room);
