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
} Lane;

typedef struct {
    Replay replay;
    const EventScan *scan;
    StepNames *names;
    ARRAY(Lane) all;                           /* the first is the global buffer's */
    uint16_t by_capability[MOST_CAPABILITIES]; /* 0 for one without a lane */

    /* A tournament with the lanes as leaves. A key is the time of a lane's head, shifted to
     * make room for the lane's index, and each inner key is the lesser of the two below it. */
    uint64_t *keys;
    unsigned lane_bits;
} Lanes;

/* Call it before taking any bytes. */
void lanes_open(Lanes *lanes, Reader *reader, const EventScan *scan, StepNames *names);
void lanes_close(Lanes *lanes);

/* For the first pass. The second is an EventWatcher's `see`, and the last is for the few steps of
 * the global buffer. */
void lanes_note_block(Lanes *lanes, uint16_t capability, uint64_t time);
void lanes_note_events(void *context, uint16_t capability, uint64_t offset, Slice events);
void lanes_note_global(Lanes *lanes, Step step);

/* Starts the second pass. */
bool lanes_rewind(Lanes *lanes);

typedef struct {
    Step step;
    uint32_t lane;
} LaneStep;

/* Stores the next steps and returns how many, which is 0 at the end. */
size_t lanes_take(Lanes *lanes, LaneStep *steps, size_t room);
