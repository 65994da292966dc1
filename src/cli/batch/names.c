#include "cli/batch/names.h"

#include "base/utf8.h"
#include "cli/files/folder.h"
#include "cli/outputs.h"

#include <ctype.h>

/* Leaves room for a number and an extension in a file name's 255 bytes. */
enum { LONGEST_STEM = 220 };

static void write_stem(Writer *out, Slice name) {
    /* A leading dot would hide the file. */
    while (name.size > LONGEST_STEM ||
           (name.size && (utf8_is_continuation(name.data[0]) || strchr("./", name.data[0]))))
        name = slice_drop(name, 1);
    for (size_t i = 0; i < name.size; i++)
        write_byte(out, (char)(strchr("/\\", name.data[i]) ? '-' : name.data[i]));
}

void batch_names_expect(BatchNames *names, const char *name) {
    Writer stem = {0};
    write_stem(&stem, slice_of(name));
    intern(&names->stems, writer_contents(&stem), SLICE(""));
    writer_free(&stem);
}

static Slice without_number(Slice stem) {
    Slice rest = stem;
    while (rest.size && is_digit(rest.data[rest.size - 1]))
        rest.size--;
    return slice_ends_with(rest, "-") ? slice_take(rest, rest.size - 1) : stem;
}

bool batch_names_is_output(const BatchNames *names, const char *path) {
    Slice name = slice_basename(slice_of(path));
    if (!slice_ends_with(name, ".folded"))
        return false;
    Slice stem = without_number(slice_take(name, name.size - strlen(".folded")));
    if (!has_profile_extension(stem) ||
        intern_find(&names->stems, stem, SLICE("")) == INTERN_ABSENT)
        return false;
    const char *output = folder_join(names->options->batch_folder, name.data, names->storage);
    return paths_name_same_file(path, output) &&
           !guard_objection(names->guard, path, output_find("folded"));
}

/* The stem's id among those taken. False if it was taken before. */
static bool take_stem(BatchNames *names, Slice stem, uint32_t *id) {
    Writer lower = {0};
    for (size_t i = 0; i < stem.size; i++)
        write_byte(&lower, (char)tolower((unsigned char)stem.data[i]));
    *id = intern(&names->taken_names, writer_contents(&lower), SLICE(""));
    writer_free(&lower);
    if (*id < names->last_numbers.count)
        return false;
    ARRAY_PUSH(names->last_numbers, 1);
    return true;
}

static const char *output_path(const BatchNames *names, Slice stem) {
    Arena *storage = names->storage;
    Slice name =
        arena_format(storage, "%.*s.%s", SLICE_ARGS(stem), names->options->output->extension);
    return folder_join(names->options->batch_folder, name.data, storage);
}

const char *batch_names_choose(BatchNames *names, const char *name) {
    Writer stem = {0};
    write_stem(&stem, slice_of(name));
    size_t plain_size = stem.size;
    uint32_t plain_id = 0;
    bool is_free = take_stem(names, writer_contents(&stem), &plain_id);
    const char *path = output_path(names, writer_contents(&stem));
    for (uint32_t id = 0;
         !is_free || guard_objection(names->guard, path, names->options->output);) {
        stem.size = plain_size;
        write_format(&stem, "-%zu", ++names->last_numbers.items[plain_id]);
        is_free = take_stem(names, writer_contents(&stem), &id);
        path = output_path(names, writer_contents(&stem));
    }
    writer_free(&stem);
    return path;
}

void batch_names_free(BatchNames *names) {
    interner_free(&names->stems);
    interner_free(&names->taken_names);
    free(names->last_numbers.items);
}
