#include "source/candidates.h"

#include "base/sort.h"
#include "source/search.h"
#include "source/wanted.h"

typedef struct {
    Project *project;
    Root *root;
    const Profile *profile;
    Claim *claims;
    Writer contents;
    Text text;
} Judge;

/* The frames that want one path. */
typedef struct {
    Slice path;
    const Keyed *frames;
    size_t count;
} Group;

typedef struct {
    SourceFile file;
    FileId id; /* FILE_NONE until a frame chooses it */
    Fit *fits; /* by frame of the group */
    size_t named_count, score;
    uint64_t checksum;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static const Frame *frame_at(const Judge *judge, const Group *group, size_t index) {
    return &judge->profile->frames.items[group->frames[index].id];
}

/* Safe.hs is also the end of Data/Safe.hs. A program, or a file that is included, declares none. */
static bool declares_other_module(const Judge *judge, const Group *group) {
    Slice declared = text_declared_module(&judge->text);
    for (size_t i = 0; declared.size && i < group->count; i++)
        if (slice_equals(haskell_module(frame_at(judge, group, i)), declared))
            return false;
    return declared.size > 0;
}

static unsigned score_of(Fit fit) {
    return 2U * fit.fits + fit.is_named;
}

/* Less than any difference in fit. */
enum { AT_ROOT = 1, IN_PROGRAMS_FOLDER = 2, PLACE_SCORES = 4 };

static size_t score_of_place(const Judge *judge, const Group *group, Slice path) {
    for (Slice rest = path; rest.size;)
        if (slice_equals(slice_split(&rest, '/'), judge->profile->program))
            return IN_PROGRAMS_FOLDER;
    return path.size == group->path.size ? AT_ROOT : 0;
}

static void examine(Judge *judge, const Group *group, Slice path, Candidates *candidates) {
    if (!root_read_file(judge->root, path, &judge->contents))
        return;
    Slice bytes = writer_contents(&judge->contents);
    text_set(&judge->text, bytes);
    if (declares_other_module(judge, group))
        return;
    Candidate candidate = {.file.path = path,
                           .id = FILE_NONE,
                           .fits = NEW_ARRAY(Fit, group->count),
                           .score = score_of_place(judge, group, path),
                           .checksum = hash_bytes(bytes)};
    Fitter fitter = fitter_new(&judge->text, path);
    for (size_t i = 0; i < group->count; i++) {
        Fit fit = candidate.fits[i] = fitter_judge(&fitter, frame_at(judge, group, i));
        candidate.named_count += fit.is_named;
        candidate.score += (size_t)PLACE_SCORES * score_of(fit);
    }
    if (judge->project->options.quotes) {
        candidate.file.text = judge->text;
        candidate.file.text.bytes = arena_copy(&judge->project->storage, judge->text.bytes);
        judge->text = (Text){0};
    }
    ARRAY_PUSH(*candidates, candidate);
}

/* Two packages may each have a Utils, but a program has only one Main. */
static uint64_t merit(const Candidate *candidate, size_t index, bool is_main) {
    return (is_main ? 0 : (uint64_t)score_of(candidate->fits[index]) << 48) | candidate->score;
}

static Candidate *choose(Candidates *candidates, size_t index, bool is_main) {
    Candidate *best = candidates->items;
    for (Candidate *other = best + 1; other < ARRAY_END(*candidates); other++)
        if (merit(other, index, is_main) > merit(best, index, is_main))
            best = other;
    for (const Candidate *other = best + 1; other < ARRAY_END(*candidates); other++)
        if (merit(other, index, is_main) == merit(best, index, is_main) &&
            other->checksum != best->checksum && best->fits[index].fits)
            best->file.rival = other->file.path;
    return best;
}

static void claim_best(Judge *judge, const Group *group, Candidates *candidates) {
    Project *project = judge->project;
    for (size_t i = 0; i < group->count; i++) {
        Slice module = haskell_module(frame_at(judge, group, i));
        Candidate *best = choose(candidates, i, slice_is(module, "Main"));
        if (best->id == FILE_NONE) {
            best->id = (FileId)project->files.count;
            ARRAY_PUSH(project->files, (SourceFile){0});
        }
        Fit fit = best->fits[i];
        judge->claims[group->frames[i].id] =
            (Claim){best->id, fit, best->named_count > fit.is_named || slice_contains(module, ".")};
    }
}

static void keep_chosen(Project *project, Candidates *candidates) {
    while (candidates->count) {
        Candidate candidate = ARRAY_POP(*candidates);
        free(candidate.fits);
        if (candidate.id == FILE_NONE) {
            text_free(&candidate.file.text);
            continue;
        }
        candidate.file.path = arena_copy(&project->storage, candidate.file.path);
        candidate.file.rival = arena_copy(&project->storage, candidate.file.rival);
        project->files.items[candidate.id] = candidate.file;
    }
}

typedef ARRAY(Keyed) Askers;

/* The frames whose paths were found, with those as keys and in their order. */
static Askers find_askers(const Wanted *wanted, const Hits *hits, size_t frame_count) {
    bool *is_found = NEW_ZEROED(bool, wanted->paths.keys.count);
    for (const Hit *hit = hits->items; hit < ARRAY_END(*hits); hit++)
        is_found[hit->wanted] = true;
    Askers askers = {0};
    for (FrameId frame = 0; frame < frame_count; frame++) {
        uint32_t path = wanted->path_of_frame[frame];
        if (path != INTERN_ABSENT && is_found[path])
            ARRAY_PUSH(askers, (Keyed){path, frame});
    }
    sort_keyed(askers.items, askers.count);
    free(is_found);
    return askers;
}

static void judge_groups(Judge *judge, const Wanted *wanted, const Hits *hits) {
    Askers askers = find_askers(wanted, hits, judge->profile->frames.count);
    Candidates candidates = {0};
    size_t next_hit = 0;
    for (size_t first = 0, end = 0; first < askers.count; first = end) {
        uint64_t path = askers.items[first].key;
        while (end < askers.count && askers.items[end].key == path)
            end++;
        Group group = {wanted->paths.keys.items[path].first, askers.items + first, end - first};
        for (; next_hit < hits->count && hits->items[next_hit].wanted == path; next_hit++)
            examine(judge, &group, hits->items[next_hit].path, &candidates);
        if (candidates.count)
            claim_best(judge, &group, &candidates);
        keep_chosen(judge->project, &candidates);
    }
    free(candidates.items);
    free(askers.items);
}

static Claim *judge_hits(Project *project, Root *root, const Profile *profile, const Wanted *wanted,
                         const Hits *hits) {
    Judge judge = {project, root, profile, NEW_ARRAY(Claim, profile->frames.count)};
    for (size_t frame = 0; frame < profile->frames.count; frame++)
        judge.claims[frame] = (Claim){.file = FILE_NONE};
    judge_groups(&judge, wanted, hits);
    writer_free(&judge.contents);
    text_free(&judge.text);
    return judge.claims;
}

Claim *candidates_judge(Project *project, Root *root, const Profile *profile) {
    const ProjectOptions *options = &project->options;
    Wanted wanted = wanted_by_frames(&profile->frames, project_root(project));
    Hits hits = search_files(options->survey, root, &wanted.paths, !options->is_asked_for);
    project->is_partial = hits.is_partial;
    Claim *claims = hits.count ? judge_hits(project, root, profile, &wanted, &hits) : NULL;
    free(hits.items);
    wanted_free(&wanted);
    return claims;
}
