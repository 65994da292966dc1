#include "read/metrics.h"
#include "support/random.h"
#include "transform/run_tracks.h"
#include "view/functions.h"

#include <criterion/criterion.h>

enum { RUNS = 6, NODES = 3000, FUNCTIONS = 60, SPIKE_RUN = 2 };

/* One node is light in every run but one. The first function outweighs each of the others. */
static Profile random_history(uint64_t seed, NodeId *spike, uint64_t own_of_first[RUNS]) {
    Random random = {seed};
    Profile profile = profile_new();
    FrameId frames[FUNCTIONS];
    for (size_t i = 0; i < FUNCTIONS; i++)
        frames[i] = frames_synthetic(&profile.frames, (char[]){(char)('A' + i), '\0'});
    while (profile.trie.count < NODES)
        *spike = trie_child(&profile.trie, (NodeId)random_below(&random, profile.trie.count),
                            frames[random_below(&random, FUNCTIONS)]);
    for (RunId run = 0; run < RUNS; run++) {
        Column *column = profile_add_column(&profile, &metric_alloc, run);
        for (NodeId node = 0; node < NODES; node++) {
            uint64_t most = profile.trie.nodes[node].frame == frames[0] ? 5000 : 1000;
            column_add(column, node, random_below(&random, most));
        }
        column_add(column, *spike, run == SPIKE_RUN ? (uint64_t)1 << 20 : 0);
        uint64_t *own = functions_own(&profile, column);
        own_of_first[run] = own[frames[0]];
        free(own);
        if (run)
            ARRAY_PUSH(profile.runs, SLICE(""));
    }
    profile_pack_columns(&profile);
    return profile;
}

Test(run_tracks, stay_within_bounds_and_keep_totals_leaders_and_spikes) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        NodeId spike = NODE_ROOT;
        uint64_t own_of_first[RUNS];
        Profile profile = random_history(seed, &spike, own_of_first);
        uint64_t totals[RUNS];
        for (RunId run = 0; run < RUNS; run++)
            totals[run] = profile.history.items[run].head.total;
        size_t most = seed * 1000;
        run_tracks_make(&profile, profile.metrics.items[0], most);

        const Samples *samples = &profile.tracks.items[0].samples;
        cr_assert(samples->count <= most && samples->count > most / 2);
        cr_assert_eq(profile.notices.count, most < (size_t)RUNS * NODES);
        bool has_spike = false;
        for (const Sample *at = samples->items; at < ARRAY_END(*samples); at++) {
            totals[at->start] -= at->cost;
            if (profile.trie.nodes[at->node].frame == FRAME_TOO_SMALL + 1)
                own_of_first[at->start] -= at->cost;
            has_spike |= at->node == spike && at->start == SPIKE_RUN && at->cost >> 20;
        }
        cr_assert(has_spike);
        for (RunId run = 0; run < RUNS; run++)
            cr_assert(!totals[run] && !own_of_first[run], "seed %d", (int)seed);
        profile_free(&profile);
    }
}
