#include "support/scratch.h"

#include "base/arena.h"
#include "base/writer.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

static Arena storage;
static char folder[] = "/tmp/ghcflame-test-XXXXXX";

const char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice text = arena_vformat(&storage, format, arguments);
    va_end(arguments);
    return text.data;
}

const char *copy_text(Slice text) {
    return arena_copy(&storage, text).data;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    if (slice_ends_with(slice_of(folder), "XXXXXX")) {
        cr_assert(mkdtemp(folder) && chdir(folder) == 0);
        atexit(remove_folder);
    }
    return folder;
}

const char *write_bytes(const char *name, Slice bytes) {
    scratch_folder();
    FILE *file = fopen(name, "wb");
    cr_assert_not_null(file, "cannot create %s", name);
    cr_assert_eq(bytes.size ? fwrite(bytes.data, 1, bytes.size, file) : 0, bytes.size);
    fclose(file);
    return name;
}

const char *write_file(const char *name, const char *text) {
    return write_bytes(name, slice_of(text));
}

Slice read_file(const char *path) {
    enum { STEP = 65536 };
    scratch_folder();
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot open %s", path);
    Writer bytes = {0};
    for (size_t got; (got = fread(writer_reserve(&bytes, STEP), 1, STEP, file));)
        bytes.size += got;
    fclose(file);
    Slice contents = arena_copy(&storage, writer_contents(&bytes));
    writer_free(&bytes);
    return contents;
}

const char *sample(const char *name) {
    const char *samples = getenv("SAMPLES");
    cr_assert_not_null(samples, "SAMPLES must name the samples folder; run `make test`");
    return format_text("%s/%s", samples, name);
}
