#include "render/palette.h"

#include "render/greens.h"
#include "render/hues.h"

static const Color grey = 0xCDD0D4;

/* Paler than the colours that mean something, and well away from them in hue. */
static const Color family_colors[MOST_FAMILIES] = {0x98BCF4, 0xF3D878, 0xF4A9C4, 0xBFA9F2,
                                                   0xF5AB94, 0xD6BB96, 0xE1B0EB, 0x9FACD4};

/* The ghc palette's classes: one for each origin, family and listed module, GC and idle time. */
enum {
    CLASS_FAMILIES = ORIGIN_COUNT,
    CLASS_MODULES = CLASS_FAMILIES + MOST_FAMILIES,
    CLASS_COLLECTOR = CLASS_MODULES + MOST_FAMILIES,
    CLASS_IDLE,
    CLASS_COUNT
};

const char *palette_name(size_t index) {
    return index ? hue_scheme_name(index - 1) : PALETTE_GHC;
}

static bool has_kind_within(const Frames *frames, FrameKind first, FrameKind last) {
    for (size_t i = 0; i < frames->count; i++)
        if (frames->items[i].kind >= first && frames->items[i].kind <= last)
            return true;
    return false;
}

static void describe_origins(const Subject *subject, LegendEntry *classes) {
    enum { HASKELL, NATIVE, FOLDED, VOCABULARY_COUNT };
    static const struct {
        Color color;
        const char *names[VOCABULARY_COUNT];
    } origins[ORIGIN_COUNT] = {
        [ORIGIN_USER] = {COLOR_USER, {"Your code", "JIT code", "User or JIT code"}},
        [ORIGIN_SYSTEM] = {0xFBAE5C, {"GHC and base", "Kernel", "System or kernel"}},
        [ORIGIN_CAF] = {0x74D8DD, {"CAFs", "Inlined", "CAF or inlined"}},
        [ORIGIN_WAKER] = {0x9FE3CF, {"Waker", "Waker", "Waker"}},
        [ORIGIN_OTHER] = {0xC9D6E6, {"Other libraries", "Other code", "Other code"}},
        [ORIGIN_BUILT_IN] = {0xCDD0D4, {"Runtime or unnamed", "Not a function", "Not a function"}},
    };
    int vocabulary = subject_metric(subject)->is_unnamed ? FOLDED : NATIVE;
    if (has_kind_within(&subject->profile->frames, FRAME_COST_CENTRE, FRAME_MODULE))
        vocabulary = HASKELL;
    for (Origin origin = 0; origin < ORIGIN_COUNT; origin++)
        classes[origin] =
            (LegendEntry){slice_of(origins[origin].names[vocabulary]), origins[origin].color};
    if (!has_kind_within(&subject->profile->frames, FRAME_JIT, FRAME_JIT))
        classes[ORIGIN_USER].name = slice_of(origins[ORIGIN_USER].names[HASKELL]);
    if (vocabulary == HASKELL &&
        has_kind_within(&subject->profile->frames, FRAME_KERNEL, FRAME_KERNEL))
        classes[ORIGIN_SYSTEM].name = slice_of(origins[ORIGIN_SYSTEM].names[NATIVE]);
}

static void describe_families(const Families *families, LegendEntry *classes) {
    size_t slots[MOST_FAMILIES];
    choose_slots(families->names, families->count, MOST_FAMILIES, slots);
    for (size_t i = 0; i < families->count; i++)
        classes[CLASS_FAMILIES + i] = (LegendEntry){families->names[i], family_colors[slots[i]]};
}

static void describe_modules(const Greens *greens, LegendEntry *classes) {
    for (size_t i = 0; i < greens->listed.count; i++) {
        Slice module = greens->listed.names[i];
        classes[CLASS_MODULES + i] = (LegendEntry){module, greens_color(greens, module)};
    }
    if (greens->listed.count)
        classes[ORIGIN_USER].name = SLICE("Main and your other code");
}

static uint64_t shade_hash(const Name *name, uint64_t seed) {
    return hash_pair(seed, hash_bytes(name->qualified));
}

/* Until this runs, each paint's `legend` holds its class. */
static void build_legend(Palette *palette, const Subject *subject, const Layout *layout,
                         const LegendEntry *classes) {
    static const struct {
        int first, count;
    } order[] = {{CLASS_MODULES, MOST_FAMILIES},
                 {ORIGIN_USER, 1},
                 {ORIGIN_SYSTEM, 1},
                 {ORIGIN_CAF, 1},
                 {ORIGIN_WAKER, 1},
                 {CLASS_FAMILIES, MOST_FAMILIES},
                 {ORIGIN_OTHER, 1},
                 {ORIGIN_BUILT_IN, 1},
                 {CLASS_COLLECTOR, 1},
                 {CLASS_IDLE, 1}};
    bool is_shown[CLASS_COUNT] = {0};
    for (size_t i = 0; i < layout->boxes.count; i++)
        if (layout->boxes.items[i].span.frame != FRAME_ALL)
            is_shown[palette->paints[layout->boxes.items[i].span.frame].legend] = true;
    int entry_of_class[CLASS_COUNT];
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        for (int class = order[i].first; class < order[i].first + order[i].count; class ++) {
            entry_of_class[class] = is_shown[class] ? (int)palette->legend.count : NO_LEGEND;
            if (is_shown[class])
                ARRAY_PUSH(palette->legend, classes[class]);
        }
    }
    for (size_t frame = 0; frame < subject->names->count; frame++)
        palette->paints[frame].legend = entry_of_class[palette->paints[frame].legend];
}

static int class_of(const Frame *frame, Origin origin, const Families *families) {
    if (frame_is_collector(frame))
        return CLASS_COLLECTOR;
    if (frame_is_idle(frame))
        return CLASS_IDLE;
    int family = origin == ORIGIN_OTHER ? families_find(families, frame) : NO_FAMILY;
    return family == NO_FAMILY ? (int)origin : CLASS_FAMILIES + family;
}

/* Functions vary less in shade than elsewhere, so as not to blur the modules. */
static Paint paint_users(const Greens *greens, const Frame *frame, double shade) {
    Slice module = haskell_module(frame);
    int listed = greens_find(greens, module);
    return (Paint){
        color_shade(greens_color(greens, module), greens->modules.keys.count ? shade / 2 : shade),
        listed == NO_FAMILY ? ORIGIN_USER : CLASS_MODULES + listed};
}

static void paint_by_origin(Palette *palette, const Subject *subject, const Layout *layout,
                            uint64_t seed) {
    Families families = families_of_picture(subject, layout);
    LegendEntry classes[CLASS_COUNT] = {[CLASS_COLLECTOR] = {SLICE("GC"), COLOR_COLLECTOR},
                                        [CLASS_IDLE] = {SLICE("Idle"), COLOR_IDLE}};
    describe_origins(subject, classes);
    describe_families(&families, classes);
    Greens greens = greens_of_picture(subject, layout);
    describe_modules(&greens, classes);
    for (size_t frame = 0; frame < subject->names->count; frame++) {
        const Name *name = &subject->names->items[frame];
        const Frame *original = &subject->profile->frames.items[frame];
        int class = class_of(original, name_class(name), &families);
        double shade = 0.2 * (double)(shade_hash(name, seed) & 0xFF) / 0xFF - 0.02;
        palette->paints[frame] = class == ORIGIN_USER
                                     ? paint_users(&greens, original, shade)
                                     : (Paint){color_shade(classes[class].color, shade), class};
    }
    greens_free(&greens);
    build_legend(palette, subject, layout, classes);
}

static void paint_by_hue(Palette *palette, const Subject *subject, const HueScheme *scheme,
                         uint64_t seed) {
    for (size_t frame = 0; frame < subject->names->count; frame++) {
        const Name *name = &subject->names->items[frame];
        bool is_grey = subject->profile->frames.items[frame].kind == FRAME_SYNTHETIC ||
                       slice_is(name->shown, "-") || slice_is(name->shown, "--");
        palette->paints[frame] = (Paint){
            is_grey ? grey : hue_scheme_color(scheme, name, shade_hash(name, seed)), NO_LEGEND};
    }
}

static bool knows_origins(const Subject *subject) {
    for (size_t frame = 0; frame < subject->names->count; frame++)
        if (subject->names->items[frame].is_yours)
            return true;
    return has_kind_within(&subject->profile->frames, FRAME_COST_CENTRE, FRAME_WAKER);
}

Palette palette_build(const Subject *subject, const Layout *layout, const char *name,
                      uint64_t seed) {
    if (!name)
        name = knows_origins(subject) ? PALETTE_GHC : "hot";
    Palette palette = {.paints = NEW_ZEROED(Paint, subject->names->count)};
    const HueScheme *scheme = hue_scheme_find(name);
    if (scheme)
        paint_by_hue(&palette, subject, scheme, seed);
    else
        paint_by_origin(&palette, subject, layout, seed);
    return palette;
}

void palette_free(Palette *palette) {
    free(palette->paints);
    free(palette->legend.items);
    *palette = (Palette){0};
}
