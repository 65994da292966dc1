#include "render/hues.h"

typedef enum { HOT, RED, ORANGE, YELLOW, GREEN, AQUA, BLUE, PURPLE, LEAFY } Hue;

struct HueScheme {
    const char *name;
    Hue hue;
    Hue (*choose)(const Name *name); /* replaces `hue` if there is one */
};

static bool is_java_path(Slice name) {
    static const char *const roots[] = {"java/", "javax/", "jdk/", "sun/",
                                        "com/",  "org/",   "net/", "io/"};
    name = slice_drop(name, slice_starts_with(name, "L"));
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (slice_starts_with(name, roots[i]))
            return true;
    return false;
}

static Hue native_hue(const Name *name) {
    if (name->origin == ORIGIN_SYSTEM)
        return ORANGE;
    return slice_contains(name->shown, "::") ? YELLOW : RED;
}

static Hue java_hue(const Name *name) {
    if (name->origin == ORIGIN_CAF)
        return AQUA;
    return name->origin == ORIGIN_USER || is_java_path(name->shown) ? GREEN : native_hue(name);
}

/* Compiled script has a path in its name; the engine's built-ins have a colon but no path. */
static Hue js_hue(const Name *name) {
    bool has_path = slice_contains(name->shown, "/");
    if (name->origin == ORIGIN_USER)
        return has_path ? GREEN : AQUA;
    Hue native = native_hue(name);
    if (native != RED)
        return native;
    if (has_path && slice_contains(name->shown, ".js"))
        return GREEN;
    return slice_contains(name->shown, ":") ? AQUA : RED;
}

static Hue perl_hue(const Name *name) {
    Hue native = native_hue(name);
    bool is_script = slice_contains(name->shown, "Perl") || slice_contains(name->shown, ".pl");
    return native == RED && is_script ? GREEN : native;
}

static Hue chain_hue(const Name *name) {
    return name->origin == ORIGIN_WAKER ? AQUA : BLUE;
}

static const HueScheme schemes[] = {
    {"hot", HOT, NULL},       {"mem", LEAFY, NULL},       {"io", BLUE, NULL},
    {"wakeup", AQUA, NULL},   {"java", RED, java_hue},    {"js", RED, js_hue},
    {"perl", RED, perl_hue},  {"chain", BLUE, chain_hue}, {"red", RED, NULL},
    {"green", GREEN, NULL},   {"blue", BLUE, NULL},       {"aqua", AQUA, NULL},
    {"yellow", YELLOW, NULL}, {"purple", PURPLE, NULL},   {"orange", ORANGE, NULL},
};

const char *hue_scheme_name(size_t index) {
    return index < COUNT_OF(schemes) ? schemes[index].name : NULL;
}

const HueScheme *hue_scheme_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strcmp(schemes[i].name, name) == 0)
            return &schemes[i];
    return NULL;
}

/* Every range is light enough for dark labels. */
Color hue_scheme_color(const HueScheme *scheme, const Name *name, uint64_t hash) {
    static const struct {
        double first, last, saturation, lightness;
    } ranges[] = {
        [HOT] = {6, 50, 0.92, 0.63},      [RED] = {0, 8, 0.85, 0.69},
        [ORANGE] = {26, 34, 0.94, 0.62},  [YELLOW] = {48, 56, 0.8, 0.6},
        [GREEN] = {112, 136, 0.52, 0.62}, [AQUA] = {176, 190, 0.6, 0.62},
        [BLUE] = {208, 228, 0.8, 0.72},   [PURPLE] = {270, 292, 0.62, 0.72},
        [LEAFY] = {84, 150, 0.55, 0.6},
    };
    Hue hue = scheme->choose ? scheme->choose(name) : scheme->hue;
    double along = (double)(hash & 0xFF) / 0xFF;
    double lighter = (double)(hash >> 8 & 0xFF) / 0xFF;
    return color_from_hsl(ranges[hue].first + along * (ranges[hue].last - ranges[hue].first),
                          ranges[hue].saturation, ranges[hue].lightness + 0.1 * lighter);
}
