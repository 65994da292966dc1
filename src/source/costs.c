#include "source/costs.h"

#include "base/sort.h"

#define NO_LINE UINT32_MAX

static Keyed *frames_in_file_order(const Subject *subject, size_t *count) {
    const Frames *frames = &subject->profile->frames;
    Keyed *order = NEW_ARRAY(Keyed, frames->count);
    for (FrameId frame = 0; frame < frames->count; frame++) {
        Location location = subject->names->project->locations[frame];
        uint32_t line = location.has_line ? frames->items[frame].first_line : NO_LINE;
        if (location.file != FILE_NONE)
            order[(*count)++] = (Keyed){(uint64_t)location.file << 32 | line, frame};
    }
    sort_keyed(order, *count);
    return order;
}

static void find_spots(SourceCosts *costs, const Subject *subject) {
    size_t count = 0;
    Keyed *order = frames_in_file_order(subject, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t line = (uint32_t)order[i].key;
        if (!i || line == NO_LINE || order[i].key != order[i - 1].key)
            ARRAY_PUSH(costs->spots,
                       (Spot){(FileId)(order[i].key >> 32), line == NO_LINE ? 0 : line, i});
        ARRAY_LAST(costs->spots).count++;
        ARRAY_PUSH(costs->frames, order[i].id);
    }
    free(order);
    size_t file_count = subject->names->project->files.count;
    costs->first_spots = NEW_ARRAY(uint32_t, file_count + 1);
    for (uint32_t file = 0, spot = 0; file <= file_count; file++) {
        while (spot < costs->spots.count && costs->spots.items[spot].file < file)
            spot++;
        costs->first_spots[file] = spot;
    }
}

/* Frames that are not the user's go in one more group, after the rest. */
static Sides sum_sides(const SourceCosts *costs, const Subject *subject, bool by_file) {
    size_t count = by_file ? subject->names->project->files.count : costs->spots.count;
    uint32_t *groups = NEW_ARRAY(uint32_t, subject->names->count);
    for (size_t frame = 0; frame < subject->names->count; frame++)
        groups[frame] = (uint32_t)count;
    for (uint32_t id = 0; id < costs->spots.count; id++) {
        const Spot *spot = &costs->spots.items[id];
        for (size_t i = 0; i < spot->count; i++)
            groups[costs->frames.items[spot->first_frame + i]] = by_file ? spot->file : id;
    }
    Sides sides = {.shown = groups_sum(subject->profile, subject->column, groups, count + 1)};
    if (subject->base)
        sides.base = groups_sum(subject->profile, subject->base, groups, count + 1);
    free(groups);
    return sides;
}

static int64_t *find_heat(const Subject *subject) {
    const Trie *trie = &subject->profile->trie;
    int64_t *heat = NEW_ZEROED(int64_t, subject->names->count);
    FrameId *nearest = NEW_ZEROED(FrameId, trie->count);
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        bool is_users = subject->names->project->locations[node->frame].file != FILE_NONE;
        nearest[id] = is_users ? node->frame : nearest[node->parent];
        heat[nearest[id]] += (int64_t)subject->column->own[id] -
                             (subject->base ? (int64_t)subject->base->own[id] : 0);
    }
    free(nearest);
    return heat;
}

static void rank_files(SourceCosts *costs, const Subject *subject) {
    const Project *project = subject->names->project;
    Keyed *order = NEW_ARRAY(Keyed, project->files.count);
    for (FileId file = 0; file < project->files.count; file++)
        order[file] = (Keyed){UINT64_MAX, file};
    for (size_t i = 0; i < costs->frames.count; i++) {
        FrameId frame = costs->frames.items[i];
        order[project->locations[frame].file].key -= (uint64_t)llabs(costs->heat[frame]);
    }
    sort_keyed(order, project->files.count);
    const Sides *sides = &costs->of_file;
    for (size_t i = 0; i < project->files.count; i++)
        if (sides->shown.total[order[i].id] || (subject->base && sides->base.total[order[i].id]))
            ARRAY_PUSH(costs->files, order[i].id);
    free(order);
}

SourceCosts source_costs_new(const Subject *subject) {
    SourceCosts costs = {0};
    find_spots(&costs, subject);
    costs.of_spot = sum_sides(&costs, subject, false);
    costs.of_file = sum_sides(&costs, subject, true);
    costs.heat = find_heat(subject);
    rank_files(&costs, subject);
    return costs;
}

static void sides_free(Sides *sides) {
    sums_free(&sides->base);
    sums_free(&sides->shown);
}

void source_costs_free(SourceCosts *costs) {
    free(costs->frames.items);
    free(costs->spots.items);
    free(costs->first_spots);
    sides_free(&costs->of_spot);
    sides_free(&costs->of_file);
    free(costs->heat);
    free(costs->files.items);
    *costs = (SourceCosts){0};
}
