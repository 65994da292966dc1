#include "cli/files/palette_map.h"

#include "base/system.h"
#include "cli/files/destination.h"
#include "cli/files/side_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    NameTable names;
    ARRAY(Color) colors; /* by name */
} PaletteMap;

/* Reads ">rgb(1,2,3)". */
static bool parse_color(Slice text, Color *color) {
    if (!slice_starts_with(text, ">rgb(") || !slice_ends_with(text, ")"))
        return false;
    Slice channels = slice_drop(slice_take(text, text.size - 1), strlen(">rgb("));
    *color = 0;
    for (int i = 0; i < 3; i++) {
        uint64_t channel = 0;
        if (!number_parse(slice_trim(slice_split(&channels, ',')), &channel) || channel > 0xFF)
            return false;
        *color = *color << 8 | (Color)channel;
    }
    return !channels.size;
}

static bool read_entry(void *context, Slice line, Place place, Log *log) {
    PaletteMap *map = context;
    size_t tip = slice_find_last(line, '>'); /* of the last arrow, since operators have others */
    Color color = 0;
    if (!slice_ends_with(slice_take(line, tip), "-") ||
        !parse_color(slice_trim_end(slice_drop(line, tip)), &color))
        return LOG_ERROR(log, place, "expected name->rgb(r,g,b), with numbers from 0 to 255");
    uint32_t id = name_table_add(&map->names, slice_take(line, tip - 1));
    if (id == map->colors.count)
        ARRAY_PUSH(map->colors, color);
    map->colors.items[id] = color;
    return true;
}

static Color keep_color(PaletteMap *map, const Name *name, Color fresh) {
    uint32_t id = name_table_find(&map->names, name);
    if (id < map->colors.count)
        return map->colors.items[id];
    if (!slice_contains(name->shown, "\n")) {
        intern(&map->names, name->shown, slice_of(origin_annotation(name->origin)));
        ARRAY_PUSH(map->colors, fresh);
    }
    return fresh;
}

/* Whether they differ by no more than the shades of one legend entry do. */
static bool are_alike(Color a, Color b) {
    enum { SHADE_RANGE = 33 };
    for (int shift = 0; shift <= 16; shift += 8)
        if (abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)) > SHADE_RANGE)
            return false;
    return true;
}

static void repaint(Picture *picture, PaletteMap *map) {
    const Names *names = picture->subject->names;
    Palette *palette = &picture->palette;
    bool legend_holds = true;
    for (size_t frame = 0; frame < names->count; frame++) {
        if (picture->subject->profile->frames.items[frame].kind == FRAME_SYNTHETIC)
            continue;
        Paint *paint = &palette->paints[frame];
        Color kept = keep_color(map, &names->items[frame], paint->color);
        legend_holds &= paint->legend == NO_LEGEND || are_alike(kept, paint->color);
        paint->color = kept;
    }
    if (legend_holds)
        return;
    palette->legend.count = 0;
    for (size_t frame = 0; frame < names->count; frame++)
        palette->paints[frame].legend = NO_LEGEND;
}

static int compare_names(const void *a, const void *b) {
    const InternKey *first = *(const InternKey *const *)a;
    const InternKey *second = *(const InternKey *const *)b;
    int order = slice_compare(first->first, second->first);
    return order ? order : slice_compare(first->second, second->second);
}

static void write_entries(const PaletteMap *map, Writer *out) {
    const InternKey *keys = map->names.keys.items;
    const void **sorted = NEW_ARRAY(const void *, map->colors.count);
    for (size_t i = 0; i < map->colors.count; i++)
        sorted[i] = &keys[i];
    qsort(sorted, map->colors.count, sizeof *sorted, compare_names);
    for (size_t i = 0; i < map->colors.count; i++) {
        const InternKey *name = sorted[i];
        write_slice(out, name->first);
        write_slice(out, name->second);
        write_text(out, "->rgb(");
        for (int shift = 16; shift >= 0; shift -= 8) {
            write_integer(out, map->colors.items[name - keys] >> shift & 0xFF);
            write_text(out, shift ? "," : ")\n");
        }
    }
    free(sorted);
}

static bool save(const PaletteMap *map, Log *log) {
    Destination destination;
    bool succeeded = destination_open(&destination, PALETTE_MAP, log);
    if (succeeded) {
        write_entries(map, &destination.writer);
        succeeded = destination_commit(&destination, log);
    }
    destination_close(&destination);
    return succeeded;
}

static bool update(Picture *picture, Log *log) {
    PaletteMap map = {0};
    bool succeeded =
        access(PALETTE_MAP, F_OK) != 0 || side_file_read(PALETTE_MAP, read_entry, &map, log);
    if (succeeded) {
        size_t known = map.colors.count;
        repaint(picture, &map);
        succeeded = map.colors.count == known || save(&map, log);
    }
    interner_free(&map.names);
    free(map.colors.items);
    return succeeded;
}

bool palette_map_apply(Picture *picture, Log *log) {
    if (picture->subject->base)
        return true;
    /* The lock is on the folder, since saving replaces the file. Where the file system has no such
     * locks, the file is still always whole. */
    int folder = open(".", O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return LOG_ERROR(log, ((Place){PALETTE_MAP, 0}), "cannot open its folder: %s",
                         strerror(errno));
    system_lock(folder);
    bool succeeded = update(picture, log);
    close(folder);
    return succeeded;
}
