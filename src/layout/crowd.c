#include "layout/crowd.h"

static void end_run(Spans *crowds, Span run, double least) {
    if (run.width && (double)run.width >= least)
        ARRAY_PUSH(*crowds, run);
}

Spans crowds_find(const Spans *calls, double least) {
    Spans crowds = {0};
    Spans runs = {0}; /* the latest at each depth */
    uint32_t thin_depth = UINT32_MAX;
    for (size_t i = 0; i < calls->count; i++) {
        const Span *call = &calls->items[i];
        if (call->depth > thin_depth)
            continue;
        thin_depth = (double)call->width < least ? call->depth : UINT32_MAX;
        if (thin_depth == UINT32_MAX)
            continue;
        while (runs.count <= call->depth)
            ARRAY_PUSH(runs, (Span){0});
        Span *run = &runs.items[call->depth];
        if (!run->width || (double)(call->start - run->start - run->width) >= least) {
            end_run(&crowds, *run, least);
            *run = (Span){.frame = FRAME_TOO_SMALL, .depth = call->depth, .start = call->start};
        }
        run->width = call->start + call->width - run->start;
    }
    for (size_t depth = 0; depth < runs.count; depth++)
        end_run(&crowds, runs.items[depth], least);
    free(runs.items);
    return crowds;
}
