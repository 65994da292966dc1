#include "render/palette.h"

#include "render/families.h"
#include "render/hues.h"

static const Color grey = 0xCDD0D4;

/* Paler than the colours that mean something, and well away from them in hue. */
static const Color family_colors[MOST_FAMILIES] = {0x98BCF4, 0xF3D878, 0xF4A9C4, 0xBFA9F2,
                                                   0xF5AB94, 0xD6BB96, 0xE1B0EB, 0x9FACD4};

/* The ghc palette's classes: one for each origin, one for each family, GC and idle time. */
enum { CLASS_COLLECTOR = ORIGIN_COUNT + MOST_FAMILIES, CLASS_IDLE, CLASS_COUNT };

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
        [ORIGIN_USER] = {0x86D68C, {"Your code", "JIT code", "User or JIT code"}},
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
    if (vocabulary == HASKELL &&
        has_kind_within(&subject->profile->frames, FRAME_KERNEL, FRAME_KERNEL))
        classes[ORIGIN_SYSTEM].name = slice_of(origins[ORIGIN_SYSTEM].names[NATIVE]);
}

/* A family asks for the colour that its name hashes to, so it tends to keep it between profiles. */
static void describe_families(const Families *families, LegendEntry *classes) {
    bool is_taken[MOST_FAMILIES] = {0};
    for (size_t i = 0; i < families->count; i++) {
        /* The first colours are the most distinct, and go to the largest families. */
        size_t choices = i < MOST_FAMILIES / 2 ? MOST_FAMILIES / 2 : MOST_FAMILIES;
        size_t slot = hash_bytes(families->names[i]) % choices;
        while (is_taken[slot])
            slot = (slot + 1) % choices;
        is_taken[slot] = true;
        classes[ORIGIN_COUNT + i] = (LegendEntry){families->names[i], family_colors[slot]};
    }
}

static uint64_t shade_hash(const Name *name, uint64_t seed) {
    return hash_pair(seed, hash_bytes(name->qualified));
}

/* Until this runs, each paint's `legend` holds its class. */
static void build_legend(Palette *palette, const Subject *subject, const Layout *layout,
                         const LegendEntry *classes) {
    static const int order[CLASS_COUNT] = {
        ORIGIN_USER,      ORIGIN_SYSTEM,    ORIGIN_CAF,       ORIGIN_WAKER,
        ORIGIN_COUNT,     ORIGIN_COUNT + 1, ORIGIN_COUNT + 2, ORIGIN_COUNT + 3,
        ORIGIN_COUNT + 4, ORIGIN_COUNT + 5, ORIGIN_COUNT + 6, ORIGIN_COUNT + 7,
        ORIGIN_OTHER,     ORIGIN_BUILT_IN,  CLASS_COLLECTOR,  CLASS_IDLE};
    bool is_shown[CLASS_COUNT] = {0};
    for (size_t i = 0; i < layout->boxes.count; i++)
        if (layout->boxes.items[i].span.frame != FRAME_ALL)
            is_shown[palette->paints[layout->boxes.items[i].span.frame].legend] = true;
    int entry_of_class[CLASS_COUNT];
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        entry_of_class[order[i]] = is_shown[order[i]] ? (int)palette->legend.count : NO_LEGEND;
        if (is_shown[order[i]])
            ARRAY_PUSH(palette->legend, classes[order[i]]);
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
    return family == NO_FAMILY ? (int)origin : ORIGIN_COUNT + family;
}

static void paint_by_origin(Palette *palette, const Subject *subject, const Layout *layout,
                            uint64_t seed) {
    Families families = families_of_picture(subject, layout);
    LegendEntry classes[CLASS_COUNT] = {[CLASS_COLLECTOR] = {SLICE("GC"), COLOR_COLLECTOR},
                                        [CLASS_IDLE] = {SLICE("Idle"), COLOR_IDLE}};
    describe_origins(subject, classes);
    describe_families(&families, classes);
    for (size_t frame = 0; frame < subject->names->count; frame++) {
        const Name *name = &subject->names->items[frame];
        int class = class_of(&subject->profile->frames.items[frame], name->origin, &families);
        double shade = 0.2 * (double)(shade_hash(name, seed) & 0xFF) / 0xFF - 0.02;
        palette->paints[frame] = (Paint){color_shade(classes[class].color, shade), class};
    }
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

Palette palette_build(const Subject *subject, const Layout *layout, const char *name,
                      uint64_t seed) {
    if (!name)
        name = has_kind_within(&subject->profile->frames, FRAME_COST_CENTRE, FRAME_WAKER)
                   ? PALETTE_GHC
                   : "hot";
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
