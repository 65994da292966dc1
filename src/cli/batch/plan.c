#include "cli/batch/plan.h"

#include "base/intern.h"
#include "cli/batch/names.h"
#include "cli/files/folder.h"

#include <sys/stat.h>
#include <unistd.h>

static const char whole_build[] = "build";

typedef struct {
    BatchPlan *plan;
    const Options *options;
    Guard guard;
    BatchNames names;
    const char *latest_folder; /* among the operands, or NULL */
    Log *log;
} Planner;

/* Tries the longer ends of the path before the name, so that new/a/x.prof finds old/a/x.prof. */
static const char *find_namesake(const Planner *planner, const BatchItem *item) {
    const char *folder = planner->options->base_path;
    Arena *storage = &planner->plan->storage;
    for (const char *end = item->path; item->is_named && end < item->name;
         end = strchr(end, '/') + 1) {
        const char *base = folder_join(folder, end, storage);
        if (!strstr(end, "../") && access(base, F_OK) == 0 &&
            !paths_name_same_file(base, item->path))
            return base;
    }
    return folder_join(folder, item->name, storage);
}

static void find_base(const Planner *planner, BatchItem *item) {
    const char *base = planner->options->base_path;
    if (!base || !folder_exists(base) || item->name == whole_build) {
        item->base_path = base;
        return;
    }
    base = find_namesake(planner, item);
    *(access(base, F_OK) == 0 ? &item->base_path : &item->missing_partner) = base;
}

static void add_item(Planner *planner, const char *path, const char *name, bool is_named) {
    for (const char *up; (up = strstr(name, "../"));)
        name = up + strlen("../");
    BatchItem item = {path, name + strspn(name, "/"), is_named};
    batch_names_expect(&planner->names, item.name);
    ARRAY_PUSH(planner->plan->items, item);
}

/* A folder that is itself a build is its own profile. */
static const char *name_within(const char *folder, const char *path) {
    return path[strlen(folder)] ? path + strlen(folder) : whole_build;
}

static bool add_folder(Planner *planner, const char *folder) {
    StringList found = {0};
    bool succeeded = folder_find_profiles(folder, &found, &planner->plan->storage, planner->log);
    for (size_t i = 0; i < found.count; i++)
        add_item(planner, found.items[i], name_within(folder, found.items[i]), false);
    free(found.items);
    if (succeeded && !found.count)
        return folder_explain_emptiness(folder, planner->log);
    planner->latest_folder = folder;
    return succeeded;
}

static void drop_earlier_outputs(Planner *planner) {
    BatchPlan *plan = planner->plan;
    size_t kept = 0;
    for (size_t i = 0; i < plan->items.count; i++)
        if (plan->items.items[i].is_named ||
            !batch_names_is_output(&planner->names, plan->items.items[i].path))
            plan->items.items[kept++] = plan->items.items[i];
    plan->items.count = kept;
}

static void pair_items(Planner *planner, size_t first) {
    for (size_t i = first; i < planner->plan->items.count; i++) {
        BatchItem *item = &planner->plan->items.items[i];
        if (!item->has_vanished)
            find_base(planner, item);
        guard_add_input(&planner->guard, item->path);
        guard_add_input(&planner->guard, item->base_path);
    }
}

/* Adds the profiles that only the base has. */
static bool notice_vanished(Planner *planner) {
    const Options *options = planner->options;
    const char *folder = planner->latest_folder;
    if (!folder || !options->base_path || !folder_exists(options->base_path))
        return true;
    Arena *storage = &planner->plan->storage;
    size_t paired = planner->plan->items.count;
    StringList bases = {0};
    bool succeeded = folder_find_profiles(options->base_path, &bases, storage, planner->log);
    for (size_t i = 0; i < bases.count; i++) {
        if (guard_has_input(&planner->guard, bases.items[i]) ||
            batch_names_is_output(&planner->names, bases.items[i]))
            continue;
        const char *name = bases.items[i] + strlen(options->base_path);
        const char *path = folder_join(folder, name + strspn(name, "/"), storage);
        if (access(path, F_OK) == 0)
            add_item(planner, path, name, false);
        else
            ARRAY_PUSH(
                planner->plan->items,
                (BatchItem){bases.items[i], name, .missing_partner = path, .has_vanished = true});
    }
    free(bases.items);
    pair_items(planner, paired);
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

static bool check_usage(const Planner *planner) {
    const char *base = planner->options->base_path;
    struct stat status;
    if (base && (strcmp(base, "-") == 0 || (stat(base, &status) == 0 && S_ISFIFO(status.st_mode))))
        return LOG_ERROR(planner->log, NOWHERE,
                         "--batch reads BASE once for each FILE, so --diff cannot take a pipe");
    const char *index = planner->plan->index_path;
    const char *objection = guard_objection_to_index(&planner->guard, index);
    return !objection || LOG_ERROR(planner->log, NOWHERE,
                                   "--batch would overwrite %s, which is %s; choose another folder",
                                   index, objection);
}

static ExitStatus fill_plan(Planner *planner) {
    const Options *options = planner->options;
    BatchPlan *plan = planner->plan;
    if (!add_operands(planner, &options->files))
        return STATUS_FAILED;
    drop_earlier_outputs(planner);
    pair_items(planner, 0);
    if (!notice_vanished(planner))
        return STATUS_FAILED;
    /* First, since a path such as new/../old leads nowhere until its folders exist. */
    if (!folder_make(options->batch_folder, planner->log))
        return STATUS_FAILED;
    plan->index_path = folder_join(options->batch_folder, "index.html", &plan->storage);
    if (!check_usage(planner))
        return STATUS_USAGE;
    for (size_t i = 0; i < plan->items.count; i++)
        plan->items.items[i].output_path =
            batch_names_choose(&planner->names, plan->items.items[i].name);
    return STATUS_DONE;
}

ExitStatus batch_plan_make(BatchPlan *plan, const Options *options, Log *log) {
    Planner planner = {.plan = plan, .options = options, .guard = guard_new(options), .log = log};
    planner.names = (BatchNames){options, &planner.guard, &plan->storage};
    ExitStatus status = fill_plan(&planner);
    guard_free(&planner.guard);
    batch_names_free(&planner.names);
    return status;
}

void batch_plan_free(BatchPlan *plan) {
    free(plan->items.items);
    arena_free(&plan->storage);
    *plan = (BatchPlan){0};
}
