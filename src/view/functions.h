/* Sums per function and per call between two functions. Every table and export takes them from
 * here. No sum counts a stack twice, however often a function recurs in it. */
#pragma once

#include "view/subject.h"

/* Both are by frame, or by edge. `total` includes `own`. */
typedef struct {
    uint64_t *own, *total;
} Sums;

void sums_free(Sums *sums);

/* By frame: its own cost in the column, with the fixes. These add up to the column's total, since
 * FRAME_ALL has that of the empty stack. The caller frees the array. */
uint64_t *functions_own(const Profile *profile, const Column *column);

/* All are by frame, and NULL where the subject has no such column. */
typedef struct {
    Sums cost, base_cost;
    uint64_t *calls, *base_calls;
    bool *is_listed; /* it or a callee has cost or calls */
    size_t count;    /* of frames */
} Functions;

/* FRAME_ALL has a total only if the empty stack has cost. */
Functions functions_sum(const Subject *subject);
void functions_free(Functions *functions);

typedef enum {
    RANK_BY_OWN,
    RANK_BY_TOTAL,
    RANK_BY_CHANGE, /* comparisons only: the size of the change in own cost, then in total */
} RankBy;

/* The functions that have calls, or cost in the subject's metric, with the largest first and ties
 * in name order. The caller frees `items`. */
FrameList functions_rank(const Functions *functions, const Subject *subject, RankBy by);

/* The same sums for groups of frames, such as those on one line. `groups` is by frame. */
Sums groups_sum(const Profile *profile, const Column *column, const uint32_t *groups, size_t count);

typedef uint32_t EdgeId;

/* Stands for the nodes that no edge leads to. Real edges start at 1. */
enum { EDGE_NONE = 0 };

typedef struct {
    FrameId caller, callee; /* FRAME_ALL calls the outermost frames */
    uint64_t calls;         /* the direct ones; 0 where the input does not count them */
    bool is_direct;         /* in some stack, nothing was skipped between the two */
} Edge;

/* Valid while the profile is. */
typedef struct {
    Edge *items;
    size_t count, capacity;
    const Profile *profile;
    EdgeId *of_node; /* the edge that leads to each node */
    NodeId *loops;   /* by node: where its frame recurs, for edges_sum */
} Edges;

/* Edges skip the frames for which `wanted` is false. NULL wants them all. */
Edges edges_find(const Subject *subject, const bool *wanted);
void edges_free(Edges *edges);

/* Which of a recursive stack's edges get its cost. Without recursion all three agree. */
typedef enum {
    EDGES_AS_CALLERS, /* into each function's outermost call: its callers add up to its total */
    EDGES_AS_CALLEES, /* out of its innermost call: its callees and own cost add up to its total */
    EDGES_AS_ARROWS,  /* each distinct edge in the stack */
} EdgeView;

/* An edge's own cost is the part that is spent in the callee itself. The first two views need
 * edges that skip nothing. */
Sums edges_sum(const Edges *edges, const Column *column, EdgeView view);
