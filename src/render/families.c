#include "render/families.h"

#include "base/intern.h"
#include "base/sort.h"

enum { FIRST_PARTS = 2, MOST_PARTS = 4 };

/* Of the area that libraries cover. */
static const double dominant_share = 0.4;
static const double least_share = 0.005;

/* A binary's name, such as libc.so.6, has no parts. */
static Slice first_parts(Slice module, int count) {
    if (!module.size || !is_upper(module.data[0]))
        return module;
    for (size_t i = 0; i < module.size; i++)
        if (module.data[i] == '.' && --count == 0)
            return slice_take(module, i);
    return module;
}

typedef struct {
    Slice module, family;
    double area;
} Patch;

typedef ARRAY(Patch) Patches;

/* The families of some patches, with the area of each. */
typedef struct {
    Interner ids;
    ARRAY(Patch) families;
    double area;
} Tally;

static Tally tally_patches(const Patches *patches) {
    Tally tally = {0};
    ARRAY_RESERVE(tally.families, 1);
    for (size_t i = 0; i < patches->count; i++) {
        const Patch *patch = &patches->items[i];
        uint32_t id = intern(&tally.ids, patch->family, SLICE(""));
        if (id == tally.families.count)
            ARRAY_PUSH(tally.families, (Patch){.family = patch->family});
        tally.families.items[id].area += patch->area;
        tally.area += patch->area;
    }
    return tally;
}

static void tally_free(Tally *tally) {
    interner_free(&tally->ids);
    free(tally->families.items);
}

static void split_dominant(Patches *patches, int parts) {
    Tally tally = tally_patches(patches);
    for (size_t i = 0; i < patches->count; i++) {
        Patch *patch = &patches->items[i];
        uint32_t id = intern_find(&tally.ids, patch->family, SLICE(""));
        if (tally.families.items[id].area > dominant_share * tally.area)
            patch->family = first_parts(patch->module, parts);
    }
    tally_free(&tally);
}

double *frame_areas(const Subject *subject, const Layout *layout) {
    double *areas = NEW_ZEROED(double, subject->names->count);
    for (size_t i = 0; i < layout->boxes.count; i++)
        areas[layout->boxes.items[i].span.frame] += layout->boxes.items[i].width;
    return areas;
}

static Patches patches_of_picture(const Subject *subject, const Layout *layout) {
    const Frames *frames = &subject->profile->frames;
    double *areas = frame_areas(subject, layout);
    Patches patches = {0};
    for (size_t frame = 0; frame < frames->count; frame++) {
        if (areas[frame] <= 0 || name_class(&subject->names->items[frame]) != ORIGIN_OTHER)
            continue;
        Slice module = frame_module(&frames->items[frame]);
        if (module.size)
            ARRAY_PUSH(patches, (Patch){module, first_parts(module, FIRST_PARTS), areas[frame]});
    }
    free(areas);
    return patches;
}

static Families largest_families(const Tally *tally) {
    Keyed *order = NEW_ARRAY(Keyed, tally->families.count);
    for (uint32_t id = 0; id < tally->families.count; id++)
        order[id] = (Keyed){~(uint64_t)tally->families.items[id].area, id};
    sort_keyed(order, tally->families.count);
    Families families = {0};
    for (size_t i = 0; i < tally->families.count && i < MOST_FAMILIES; i++) {
        const Patch *family = &tally->families.items[order[i].id];
        if (family->area >= least_share * tally->area)
            families.names[families.count++] = family->family;
    }
    free(order);
    return families;
}

Families families_of_picture(const Subject *subject, const Layout *layout) {
    Patches patches = patches_of_picture(subject, layout);
    for (int parts = FIRST_PARTS + 1; parts <= MOST_PARTS; parts++)
        split_dominant(&patches, parts);
    Tally tally = tally_patches(&patches);
    Families families = largest_families(&tally);
    tally_free(&tally);
    free(patches.items);
    return families;
}

int families_find(const Families *families, const Frame *frame) {
    Slice module = frame_module(frame);
    int best = NO_FAMILY;
    for (int i = 0; i < (int)families->count; i++) {
        Slice name = families->names[i];
        if (module_is_within(module, name) &&
            (best == NO_FAMILY || name.size > families->names[best].size))
            best = i;
    }
    return best;
}

size_t preferred_slot(Slice name, size_t slot_count) {
    return hash_bytes(name) % slot_count;
}

void choose_slots(const Slice *names, size_t count, size_t slot_count, size_t *slots) {
    Keyed *order = NEW_ARRAY(Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){hash_bytes(names[i]), i};
    sort_keyed(order, count);
    uint64_t taken = 0;
    size_t displaced = 0;
    for (size_t i = 0; i < count; i++) {
        size_t slot = slots[order[i].id] = preferred_slot(names[order[i].id], slot_count);
        if (taken >> slot & 1)
            order[displaced++] = order[i];
        taken |= (uint64_t)1 << slot;
    }
    for (size_t i = 0; i < displaced; i++) {
        size_t *slot = &slots[order[i].id];
        while (taken >> *slot & 1)
            *slot = (*slot + 1) % slot_count;
        taken |= (uint64_t)1 << *slot;
    }
    free(order);
}
