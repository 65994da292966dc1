/* The stack that a band's label stands for in each breakdown. Its last frame names the band without
 * help from the others, since a legend shows only that. */
#pragma once

#include "base/intern.h"
#include "model/profile.h"

/* Gives a node to every band that lacks one. `labels` is by band. */
void bands_place(Profile *profile, Heap *heap, const Interner *labels);

/* Removes the "(12)" that starts a label of -hc or -hr. False if there is none. */
bool band_shift_number(Slice *label, uint64_t *number);

static inline NodeId band_child(Profile *profile, NodeId parent, Frame frame) {
    return trie_child(&profile->trie, parent, frames_intern(&profile->frames, &frame));
}

static inline NodeId band_group(Profile *profile, NodeId parent, Slice label) {
    return band_child(profile, parent, (Frame){label, .kind = FRAME_SYNTHETIC});
}

static inline NodeId band_module(Profile *profile, NodeId parent, Slice module) {
    return band_child(profile, parent, (Frame){module, module, .kind = FRAME_MODULE});
}
