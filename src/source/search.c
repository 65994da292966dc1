#include "source/search.h"

#include "base/sort.h"

/* Work is counted in entries read. */
enum {
    WORK_PER_FOLDER = 40,
    REWARD_PER_FILE = 100,
    REWARD_PER_PACKAGE = 25000,
    MOST_SHARE_OF_A_FOLDER = 2, /* one huge folder may use up only half of what is left */
};

typedef struct {
    size_t first;        /* the work that it starts with */
    size_t for_packages; /* the most that it gains from those */
} Allowance;

static const Allowance quick = {7500, 250000}, thorough = {2000000, 0};

enum { MOST_HITS_PER_PATH = 100 };

typedef struct {
    Survey *survey;
    Root *root;
    const Interner *wanted;
    Allowance allowance;
    size_t work_left;
    Interner ways;        /* the folders in wanted paths: src and src/A for src/A/B.hs */
    Interner names;       /* every part of those paths */
    uint32_t *hit_counts; /* by wanted path */
    SliceList likely;     /* folders that end in one of the ways, which go first */
    SliceList others;     /* breadth first */
    Hits hits;
} Search;

static void learn_ways(Search *search, Slice path) {
    for (Slice rest = path; rest.size;) {
        Slice name = slice_split(&rest, '/');
        intern(&search->names, name, SLICE(""));
        if (rest.size)
            intern(&search->ways, slice_between(path.data, slice_end(name)), SLICE(""));
    }
}

static bool has_wanted_name(const Search *search, Slice path) {
    return intern_find(&search->names, slice_basename(path), SLICE("")) != INTERN_ABSENT;
}

static bool ends_in_a_way(const Search *search, Slice path) {
    for (; path.size; slice_split(&path, '/'))
        if (intern_find(&search->ways, path, SLICE("")) != INTERN_ABSENT)
            return true;
    return false;
}

static void add_hits(Search *search, Slice path) {
    for (Slice end = path; end.size; slice_split(&end, '/')) {
        uint32_t wanted = intern_find(search->wanted, end, SLICE(""));
        if (wanted == INTERN_ABSENT || search->hit_counts[wanted] == MOST_HITS_PER_PATH)
            continue;
        if (!search->hit_counts[wanted]++)
            search->work_left += REWARD_PER_FILE;
        ARRAY_PUSH(search->hits, (Hit){wanted, path});
    }
}

static void count_work(Search *search, const Contents *contents) {
    search->work_left -= WORK_PER_FOLDER;
    size_t entries = contents->other_count + contents->sources.count;
    size_t most = search->work_left / MOST_SHARE_OF_A_FOLDER;
    search->work_left -= entries < most ? entries : most;
    if (contents->is_package && search->allowance.for_packages) {
        search->allowance.for_packages -= REWARD_PER_PACKAGE;
        search->work_left += REWARD_PER_PACKAGE;
    }
}

static void visit(Search *search, Slice path) {
    Contents contents = survey_folder(search->survey, search->root, path,
                                      search->allowance.first / MOST_SHARE_OF_A_FOLDER);
    count_work(search, &contents);
    search->hits.is_partial |= contents.is_cut;
    for (const Slice *file = contents.sources.items; file < ARRAY_END(contents.sources); file++)
        if (has_wanted_name(search, *file))
            add_hits(search, *file);
    for (const Slice *next = contents.folders.items; next < ARRAY_END(contents.folders); next++) {
        bool is_likely = has_wanted_name(search, *next) && ends_in_a_way(search, *next);
        SliceList *queue = is_likely ? &search->likely : &search->others;
        ARRAY_PUSH(*queue, *next);
    }
}

Hits search_files(Survey *survey, Root *root, const Interner *wanted, bool is_quick) {
    Allowance allowance = is_quick ? quick : thorough;
    Search search = {survey,          root,
                     wanted,          allowance,
                     allowance.first, .hit_counts = NEW_ZEROED(uint32_t, wanted->keys.count)};
    for (size_t i = 0; i < wanted->keys.count; i++)
        learn_ways(&search, wanted->keys.items[i].first);
    if (wanted->keys.count)
        ARRAY_PUSH(search.others, SLICE(""));
    for (size_t next = 0; search.likely.count || next < search.others.count;) {
        if (search.work_left < WORK_PER_FOLDER) {
            search.hits.is_partial = true;
            break;
        }
        visit(&search,
              search.likely.count ? ARRAY_POP(search.likely) : search.others.items[next++]);
    }
    SORT_BY_MEMBER(search.hits, Hit, wanted);
    interner_free(&search.ways);
    interner_free(&search.names);
    free(search.hit_counts);
    free(search.likely.items);
    free(search.others.items);
    return search.hits;
}
