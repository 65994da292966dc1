#include "render/greens.h"

#include "base/sort.h"

/* They differ in lightness as well as hue, and are all light enough for dark labels. */
static const Color shades[] = {0xBCE36F, 0x52BD94, 0xB4EDD0, 0x9DBE55, 0xDDF0A6,
                               0x5BB760, 0x6BE0B6, 0xB3C99A, 0xBDF0AE, 0x86B9A2};

enum { MOST_LISTED = 6 };

/* Of the area that the user's code covers. */
static const double least_share = 0.02;

typedef struct {
    Keyed *order; /* the modules, by area from the largest */
    Slice *names; /* by module; parts of frames' text */
    double area, whole_area;
} Survey;

static Survey survey_modules(Interner *modules, const Subject *subject, const Layout *layout) {
    const Frames *frames = &subject->profile->frames;
    Survey survey = {NEW_ARRAY(Keyed, frames->count), NEW_ARRAY(Slice, frames->count)};
    double *areas = frame_areas(subject, layout);
    for (size_t frame = 0; frame < frames->count; frame++) {
        const Name *name = &subject->names->items[frame];
        survey.whole_area += name->origin == ORIGIN_BUILT_IN ? 0 : areas[frame];
        if (name_class(name) != ORIGIN_USER)
            continue;
        survey.area += areas[frame];
        Slice module = haskell_module(&frames->items[frame]);
        if (!module.size || slice_is(module, "Main"))
            continue;
        size_t count = modules->keys.count;
        uint32_t id = intern(modules, module, SLICE(""));
        if (id == count)
            survey.order[id] = (Keyed){UINT64_MAX, id};
        survey.names[id] = module;
        survey.order[id].key -= (uint64_t)areas[frame];
    }
    sort_keyed(survey.order, modules->keys.count);
    free(areas);
    return survey;
}

/* A program with no more modules than shades has the same colours whatever its costs. In a larger
 * one, only the modules that matter most are kept from sharing. */
static void choose_colors(Greens *greens, const Survey *survey) {
    size_t count = greens->modules.keys.count;
    size_t distinct = count <= COUNT_OF(shades) ? count : MOST_LISTED;
    Slice names[COUNT_OF(shades)];
    size_t slots[COUNT_OF(shades)];
    for (size_t i = 0; i < distinct; i++)
        names[i] = survey->names[survey->order[i].id];
    choose_slots(names, distinct, COUNT_OF(shades), slots);
    greens->colors = NEW_ARRAY(Color, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = survey->order[i].id;
        greens->colors[id] =
            shades[i < distinct ? slots[i] : preferred_slot(survey->names[id], COUNT_OF(shades))];
    }
}

Greens greens_of_picture(const Subject *subject, const Layout *layout) {
    Greens greens = {0};
    Survey survey = survey_modules(&greens.modules, subject, layout);
    choose_colors(&greens, &survey);
    bool is_listed = survey.area > survey.whole_area / 2;
    for (size_t i = 0; is_listed && i < greens.modules.keys.count && i < MOST_LISTED; i++)
        if ((double)~survey.order[i].key >= least_share * survey.area)
            greens.listed.names[greens.listed.count++] = survey.names[survey.order[i].id];
    free(survey.order);
    free(survey.names);
    return greens;
}

void greens_free(Greens *greens) {
    interner_free(&greens->modules);
    free(greens->colors);
    *greens = (Greens){0};
}

Color greens_color(const Greens *greens, Slice module) {
    uint32_t id = intern_find(&greens->modules, module, SLICE(""));
    return id == INTERN_ABSENT ? COLOR_USER : greens->colors[id];
}

int greens_find(const Greens *greens, Slice module) {
    for (int i = 0; i < (int)greens->listed.count; i++)
        if (slice_equals(greens->listed.names[i], module))
            return i;
    return NO_FAMILY;
}
