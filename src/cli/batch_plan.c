#include "cli/batch_plan.h"

#include "base/intern.h"
#include "base/utf8.h"
#include "cli/destination.h"
#include "cli/folder.h"
#include "cli/option_table.h"
#include "cli/outputs.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves room for a number and an extension in a file name's 255 bytes. */
enum { LONGEST_STEM = 220 };

typedef struct {
    BatchPlan *plan;
    const Options *options;
    Interner inputs;            /* by device and inode */
    Interner taken_names;       /* in lower case, since some file systems ignore case */
    ARRAY(size_t) last_numbers; /* by taken name: the latest number that was added to it */
    const char *latest_folder;  /* among the operands, or NULL */
    Log *log;
} Planner;

typedef struct {
    uint64_t device, inode;
} FileKey;

static bool find_key(const char *path, FileKey *key) {
    struct stat status;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0)
        return false;
    *key = (FileKey){status.st_dev, status.st_ino};
    return true;
}

static void protect(Planner *planner, const char *path) {
    FileKey key;
    if (path && find_key(path, &key))
        intern(&planner->inputs, (Slice){(const char *)&key, sizeof key}, SLICE(""));
}

static bool is_protected(const Planner *planner, const char *path) {
    FileKey key;
    return find_key(path, &key) &&
           intern_find(&planner->inputs, (Slice){(const char *)&key, sizeof key}, SLICE("")) !=
               INTERN_ABSENT;
}

/* Tries the longer ends of the path before the name, so that new/a/x.prof finds old/a/x.prof. */
static const char *find_namesake(const Planner *planner, const BatchItem *item, bool is_named) {
    const char *folder = planner->options->base_path;
    Arena *storage = &planner->plan->storage;
    for (const char *end = item->path; is_named && end < item->name; end = strchr(end, '/') + 1) {
        const char *base = folder_join(folder, end, storage);
        if (!strstr(end, "../") && access(base, F_OK) == 0 &&
            !paths_name_same_file(base, item->path))
            return base;
    }
    return folder_join(folder, item->name, storage);
}

static const char *find_base(const Planner *planner, const BatchItem *item, bool is_named) {
    const Options *options = planner->options;
    if (!options->base_path || !folder_exists(options->base_path))
        return options->base_path;
    const char *base = find_namesake(planner, item, is_named);
    if (options->budget != NO_BUDGET || access(base, F_OK) == 0)
        return base;
    log_warning(planner->log, (Place){item->path, 0}, "there is no %s, so it is not compared",
                base);
    return NULL;
}

static void add_item(Planner *planner, const char *path, const char *name, bool is_named) {
    for (const char *up; (up = strstr(name, "../"));)
        name = up + strlen("../");
    BatchItem item = {path, name + strspn(name, "/")};
    item.base_path = find_base(planner, &item, is_named);
    protect(planner, item.path);
    protect(planner, item.base_path);
    ARRAY_PUSH(planner->plan->items, item);
}

static bool add_folder(Planner *planner, const char *folder) {
    StringList found = {0};
    bool succeeded = folder_find_profiles(folder, &found, &planner->plan->storage, planner->log);
    for (size_t i = 0; i < found.count; i++)
        add_item(planner, found.items[i], found.items[i] + strlen(folder), false);
    free(found.items);
    if (succeeded && !found.count)
        return folder_explain_emptiness(folder, planner->log);
    planner->latest_folder = folder;
    return succeeded;
}

/* A profile that only the base has may be that of a benchmark that crashed. Under a budget it joins
 * the batch, where it fails. */
static bool notice_vanished(Planner *planner) {
    const Options *options = planner->options;
    const char *folder = planner->latest_folder;
    if (!folder || !options->base_path || !folder_exists(options->base_path))
        return true;
    Arena *storage = &planner->plan->storage;
    StringList bases = {0};
    bool succeeded = folder_find_profiles(options->base_path, &bases, storage, planner->log);
    for (size_t i = 0; i < bases.count; i++) {
        if (is_protected(planner, bases.items[i]))
            continue;
        const char *name = bases.items[i] + strlen(options->base_path);
        const char *path = folder_join(folder, name + strspn(name, "/"), storage);
        if (options->budget == NO_BUDGET)
            log_warning(planner->log, (Place){bases.items[i], 0},
                        "there is no %s, so it is not compared", path);
        else
            add_item(planner, path, name, false);
    }
    free(bases.items);
    return succeeded;
}

/* The longest start that both have and that ends in a slash, which may be empty. */
static Slice common_folder(Slice a, Slice b) {
    size_t size = 0;
    for (size_t i = 0; i < a.size && i < b.size && a.data[i] == b.data[i]; i++)
        size = a.data[i] == '/' ? i + 1 : size;
    return slice_take(a, size);
}

/* A file is called by its own name, with as many folders as tell it from others of that name. */
static bool add_operands(Planner *planner, const StringList *files) {
    Interner names = {0};
    Slice *shared = NEW_ZEROED(Slice, files->count); /* by name: the folder that holds them all */
    for (size_t i = 0; i < files->count; i++) {
        Slice path = slice_of(files->items[i]);
        Slice *folder = &shared[intern(&names, slice_basename(path), SLICE(""))];
        *folder = common_folder(path, folder->data ? *folder : path);
    }
    bool going = true;
    for (size_t i = 0; going && i < files->count; i++) {
        const char *path = files->items[i];
        size_t skipped = shared[intern(&names, slice_basename(slice_of(path)), SLICE(""))].size;
        if (strcmp(path, "-") == 0)
            add_item(planner, path, "stdin", false);
        else if (folder_exists(path))
            going = add_folder(planner, path);
        else
            add_item(planner, path, path + skipped, true);
    }
    free(shared);
    interner_free(&names);
    return going;
}

static void write_stem(Writer *out, Slice name) {
    /* A leading dot would hide the file. */
    while (name.size > LONGEST_STEM ||
           (name.size && (utf8_is_continuation(name.data[0]) || strchr("./", name.data[0]))))
        name = slice_drop(name, 1);
    for (size_t i = 0; i < name.size; i++)
        write_byte(out, (char)(strchr("/\\", name.data[i]) ? '-' : name.data[i]));
}

/* The stem's id among those taken. False if it was taken before. */
static bool take_stem(Planner *planner, Slice stem, uint32_t *id) {
    Writer lower = {0};
    for (size_t i = 0; i < stem.size; i++)
        write_byte(&lower, (char)tolower((unsigned char)stem.data[i]));
    *id = intern(&planner->taken_names, writer_contents(&lower), SLICE(""));
    writer_free(&lower);
    if (*id < planner->last_numbers.count)
        return false;
    ARRAY_PUSH(planner->last_numbers, 1);
    return true;
}

static const char *output_path(const Planner *planner, Slice stem) {
    Arena *storage = &planner->plan->storage;
    Slice name =
        arena_format(storage, "%.*s.%s", SLICE_ARGS(stem), planner->options->output->extension);
    return folder_join(planner->options->batch_folder, name.data, storage);
}

/* app.prof.svg, then app.prof-2.svg and so on. */
static const char *choose_output(Planner *planner, const char *name) {
    Writer stem = {0};
    write_stem(&stem, slice_of(name));
    size_t plain_size = stem.size;
    uint32_t plain_id = 0;
    bool is_free = take_stem(planner, writer_contents(&stem), &plain_id);
    const char *path = output_path(planner, writer_contents(&stem));
    for (uint32_t id = 0; !is_free || is_protected(planner, path);) {
        stem.size = plain_size;
        write_format(&stem, "-%zu", ++planner->last_numbers.items[plain_id]);
        is_free = take_stem(planner, writer_contents(&stem), &id);
        path = output_path(planner, writer_contents(&stem));
    }
    writer_free(&stem);
    return path;
}

static bool check_usage(const Planner *planner) {
    const char *base = planner->options->base_path;
    struct stat status;
    if (base && (strcmp(base, "-") == 0 || (stat(base, &status) == 0 && S_ISFIFO(status.st_mode))))
        return LOG_ERROR(planner->log, NOWHERE,
                         "--batch reads BASE once for each FILE, so --diff cannot take a pipe");
    if (is_protected(planner, planner->plan->index_path))
        return LOG_ERROR(planner->log, NOWHERE,
                         "--batch would overwrite the input %s; choose another folder",
                         planner->plan->index_path);
    return true;
}

static ExitStatus fill_plan(Planner *planner) {
    const Options *options = planner->options;
    BatchPlan *plan = planner->plan;
    if (!add_operands(planner, &options->files) || !notice_vanished(planner))
        return STATUS_FAILED;
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].kind == OPTION_INPUT_PATH)
            protect(planner, *(const char *const *)option_field(options, &option_table[i]));
    /* First, since a path such as new/../old leads nowhere until its folders exist. */
    if (!folder_make(options->batch_folder, planner->log))
        return STATUS_FAILED;
    plan->index_path = folder_join(options->batch_folder, "index.html", &plan->storage);
    if (!check_usage(planner))
        return STATUS_USAGE;
    for (size_t i = 0; i < plan->items.count; i++)
        plan->items.items[i].output_path = choose_output(planner, plan->items.items[i].name);
    return STATUS_DONE;
}

ExitStatus batch_plan_make(BatchPlan *plan, const Options *options, Log *log) {
    Planner planner = {.plan = plan, .options = options, .log = log};
    ExitStatus status = fill_plan(&planner);
    interner_free(&planner.inputs);
    interner_free(&planner.taken_names);
    free(planner.last_numbers.items);
    return status;
}

void batch_plan_free(BatchPlan *plan) {
    free(plan->items.items);
    arena_free(&plan->storage);
    *plan = (BatchPlan){0};
}
