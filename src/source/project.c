#include "source/project.h"

#include "source/candidates.h"

#include <errno.h>

enum { MOST_WARNINGS = 10 };

static const Location nowhere = {FILE_NONE, false};

static bool is_main(const Frame *frame) {
    return slice_is(haskell_module(frame), "Main");
}

/* A dependency may have a src/Utils.hs too, and an edit may move or remove a function, so no one
 * sign settles whose a frame is. It takes two. */
static bool is_upheld(const Claim *claim, bool is_called_by_user) {
    return claim->file != FILE_NONE &&
           claim->fit.fits + claim->fit.is_named + claim->is_distinctive + is_called_by_user >= 2;
}

/* Returns a new array by frame. */
static bool *find_users_frames(const Profile *profile, const Claim *claims) {
    bool *is_users = NEW_ARRAY(bool, profile->frames.count);
    for (size_t frame = 0; frame < profile->frames.count; frame++)
        is_users[frame] =
            is_upheld(&claims[frame], false) || is_main(&profile->frames.items[frame]);
    const Node *nodes = profile->trie.nodes;
    for (size_t node = 1; node < profile->trie.count; node++) {
        FrameId frame = nodes[node].frame;
        if (!is_users[frame])
            is_users[frame] = is_upheld(&claims[frame], is_users[nodes[nodes[node].parent].frame]);
    }
    return is_users;
}

/* By frame: whether its span is from the latest run. One that only earlier runs have is of source
 * that is known to be gone. Returns a new array. */
static bool *find_current_frames(const Profile *profile) {
    bool *is_current = NEW_ARRAY(bool, profile->frames.count);
    memset(is_current, profile->runs.count == 1, profile->frames.count);
    for (size_t i = 0; profile->runs.count > 1 && i < profile->columns.count; i++) {
        const Column *column = profile->columns.items[i];
        if (column->run + 1 != profile->runs.count)
            continue;
        uint64_t *totals = trie_totals(&profile->trie, column->own);
        for (size_t node = 0; node < profile->trie.count; node++)
            is_current[profile->trie.nodes[node].frame] |= totals[node] > 0;
        free(totals);
    }
    return is_current;
}

static void remember(Interner *keys, Locations *values, InternKey key, Location location) {
    if (intern(keys, key.first, key.second) == values->count)
        ARRAY_PUSH(*values, location);
}

static void record_users(Project *project, const Frame *frame, const Claim *claim,
                         bool is_current) {
    SourceFile *file = &project->files.items[claim->file];
    file->is_yours = true;
    file->has_changed |= is_current && !claim->fit.fits;
    Slice module = haskell_module(frame);
    if (module.size)
        remember(&project->modules, &project->of_module, (InternKey){module, SLICE("")},
                 (Location){claim->file, false});
}

static void record_claims(Project *project, const Profile *profile, const Claim *claims) {
    bool *is_users = find_users_frames(profile, claims);
    bool *is_current = find_current_frames(profile);
    for (size_t id = 0; id < profile->frames.count; id++) {
        const Claim *claim = &claims[id];
        const Frame *frame = &profile->frames.items[id];
        if (claim->file == FILE_NONE)
            continue;
        if (is_users[id])
            record_users(project, frame, claim, is_current[id]);
        bool has_line = is_current[id] || (claim->fit.fits && claim->fit.is_named);
        if (frame->first_line)
            remember(&project->spans, &project->of_span, (InternKey){frame->source, frame->label},
                     is_users[id] ? (Location){claim->file, has_line} : nowhere);
    }
    free(is_current);
    free(is_users);
}

Project *project_find(const Profile *profile, const ProjectOptions *options, Log *log) {
    Project *project = NEW_ZEROED(Project, 1);
    project->options = *options;
    Root root;
    if (root_open(&root, project_root(project))) {
        Claim *claims = candidates_judge(project, &root, profile);
        if (claims)
            record_claims(project, profile, claims);
        free(claims);
    } else if (options->root) {
        log_record_error(log, NOWHERE, "--source-root %s: %s", options->root, strerror(errno));
        free(project);
        project = NULL;
    }
    root_close(&root);
    return project;
}

void project_free(Project *project) {
    if (!project)
        return;
    for (size_t i = 0; i < project->files.count; i++)
        text_free(&project->files.items[i].text);
    free(project->files.items);
    free(project->locations);
    interner_free(&project->spans);
    interner_free(&project->modules);
    free(project->of_span.items);
    free(project->of_module.items);
    arena_free(&project->storage);
    free(project);
}

static Location locate(const Project *project, const Frame *frame) {
    if (!project->files.count)
        return nowhere;
    uint32_t span = intern_find(&project->spans, frame->source, frame->label);
    if (span != INTERN_ABSENT)
        return project->of_span.items[span];
    uint32_t module = intern_find(&project->modules, haskell_module(frame), SLICE(""));
    return module == INTERN_ABSENT ? nowhere : project->of_module.items[module];
}

void project_mark(Project *project, const Frames *frames, Names *names) {
    project->locations = memory_resize(project->locations, frames->count, sizeof(Location));
    for (size_t frame = 0; frame < frames->count; frame++) {
        project->locations[frame] = locate(project, &frames->items[frame]);
        names->items[frame].is_yours |= project->locations[frame].file != FILE_NONE;
    }
    names->project = project;
}

static void warn_of_unsure_files(const Project *project, Log *log) {
    size_t count = 0;
    for (const SourceFile *file = project->files.items; file < ARRAY_END(project->files); file++) {
        if (!file->is_yours || source_file_is_sure(file) || count++ >= MOST_WARNINGS)
            continue;
        Place place = {file->path.data, 0};
        if (file->has_changed)
            log_warning(log, place, "changed since the run, so its lines get no figures");
        else
            log_warning(log, place,
                        "%s fits the profile as well, so neither gets figures; choose with "
                        "--source-root",
                        file->rival.data);
    }
    if (count > MOST_WARNINGS)
        log_warning(log, NOWHERE, "%zu more files get no figures", count - MOST_WARNINGS);
}

static bool has_spans(const Profile *profile) {
    for (size_t node = 0; node < profile->trie.count; node++)
        if (profile->frames.items[profile->trie.nodes[node].frame].first_line)
            return true;
    return false;
}

static bool has_lines(const Project *project) {
    for (size_t i = 0; i < project->of_span.count; i++)
        if (project->of_span.items[i].file != FILE_NONE)
            return true;
    return false;
}

/* NULL if nothing is missing. */
static const char *describe_lack(const Project *project, const Profile *profile, Arena *storage) {
    bool needs_lines = project->options.quotes || project->options.url;
    if (needs_lines && !has_spans(profile))
        return "this input has no source lines; they come with +RTS -p, with -hc or -hi in an "
               "eventlog, and with `perf script -F +srcline`";
    if (has_lines(project) || (!needs_lines && project->of_module.count))
        return NULL;
    return arena_format(storage,
                        "found none of the profile's source files in %s; give the project's "
                        "folder as --source-root",
                        project->options.root ? project->options.root : "the current folder")
        .data;
}

bool project_explain(const Project *project, const Profile *profile, bool is_listing, Log *log) {
    if (project->options.quotes)
        warn_of_unsure_files(project, log);
    if (project->is_partial)
        log_warning(log, NOWHERE, "%s is too large to search in full; narrow it with --source-root",
                    project->options.root ? project->options.root : "the current folder");
    const char *lack = describe_lack(project, profile, &log->storage);
    if (lack && is_listing)
        return LOG_ERROR(log, NOWHERE, "%s", lack);
    if (lack)
        log_warning(log, NOWHERE, "%s", lack);
    return true;
}
