/* The viewer's trie and tracks as compact text. assets/viewer describes the encoding it decodes. */
#pragma once

#include "base/writer.h"
#include "view/subject.h"

/* A node's shape has a bit for each column, and the viewer's integers have 31. */
enum { MOST_COLUMNS = 28 };

/* What is sent: every node with cost in its subtree, or the heaviest where there are too many. */
typedef struct {
    const Profile *profile; /* the subject's, or `pruned` */
    Profile *pruned;        /* NULL if all nodes fit */
    uint8_t *shapes;        /* by node; 0 if it is not sent */
    size_t node_count;

    const Column *columns[MOST_COLUMNS]; /* those with cost, by the nodes of `profile` */
    unsigned shifts[MOST_COLUMNS];       /* low bits that are 0 in all of a column's costs */
    size_t column_count;

    FrameId *sent_frames;  /* in name order */
    uint32_t *frame_index; /* by frame: its position in sent_frames, if it is sent */
    size_t frame_count;
} Packing;

/* `ranks` are the frames' positions in name order. */
Packing packing_plan(const Subject *subject, const uint32_t *ranks, size_t max_nodes);
void packing_free(Packing *packing);

void packing_write_nodes(const Packing *packing, Writer *out);

/* Whether the track's metric is sent. */
bool packing_sends(const Packing *packing, const Track *track);

/* By node: its position among those sent, if it is sent. The caller frees the array. */
uint32_t *packing_node_index(const Packing *packing);

/* The largest power of two that divides all of a track's costs. */
uint64_t packing_cost_step(const Track *track);

void packing_write_samples(const Track *track, uint64_t cost_step, const uint32_t *node_index,
                           Writer *out);
