#include "source/search.h"

#include "base/sort.h"
#include "base/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Work is counted in entries read. */
enum {
    WORK_PER_FOLDER = 40,
    QUICK_WORK = 7500,
    THOROUGH_WORK = 2000000,
    REWARD_PER_FILE = 100,
    MOST_SHARE_OF_A_FOLDER = 2, /* one huge folder may use up only half of what is left */
};

enum { MOST_HITS_PER_PATH = 100, LONGEST_PATH = 1024 };

typedef ARRAY(Slice) Paths;

typedef struct {
    Root *root;
    const Interner *wanted;
    Interner ways;        /* the folders in wanted paths: src and src/A for src/A/B.hs */
    Interner names;       /* every part of those paths */
    uint32_t *hit_counts; /* by wanted path */
    Paths likely;         /* folders that end in one of the ways, which go first */
    Paths others;         /* breadth first */
    size_t work_left;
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

/* Dependencies are unpacked and built in these. */
static bool is_left_out(Slice name) {
    return name.data[0] == '.' || slice_is(name, "dist-newstyle") || slice_is(name, "dist") ||
           slice_is(name, "node_modules");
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

static void consider(Search *search, Slice parent, Slice name, mode_t type) {
    bool is_known = intern_find(&search->names, name, SLICE("")) != INTERN_ABSENT;
    bool is_of_use = S_ISDIR(type) || (S_ISREG(type) && is_known);
    if (!is_of_use || is_left_out(name) || parent.size + name.size > LONGEST_PATH)
        return;
    Slice parts[] = {parent, parent.size ? SLICE("/") : SLICE(""), name};
    Slice path = arena_join(&search->hits.storage, parts, COUNT_OF(parts));
    if (S_ISREG(type))
        add_hits(search, path);
    else if (is_known && ends_in_a_way(search, path))
        ARRAY_PUSH(search->likely, path);
    else
        ARRAY_PUSH(search->others, path);
}

static int compare_paths(const void *a, const void *b) {
    return slice_compare(*(const Slice *)a, *(const Slice *)b);
}

/* The order of entries differs between copies of a folder. */
static void sort_from(Paths *paths, size_t first) {
    if (paths->count > first)
        qsort(paths->items + first, paths->count - first, sizeof(Slice), compare_paths);
}

static void read_entries(Search *search, Slice path, DIR *folder) {
    size_t likely_before = search->likely.count;
    size_t others_before = search->others.count;
    size_t allowed = search->work_left / MOST_SHARE_OF_A_FOLDER;
    for (const struct dirent *entry; allowed && (entry = readdir(folder)); allowed--) {
        search->work_left--;
        consider(search, path, slice_of(entry->d_name), system_entry_type(folder, entry));
    }
    search->hits.is_partial |= !allowed;
    sort_from(&search->likely, likely_before);
    sort_from(&search->others, others_before);
}

static void visit(Search *search, Slice path) {
    search->work_left -= WORK_PER_FOLDER;
    int descriptor = root_open_folder(search->root, path);
    if (descriptor < 0)
        return;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        close(descriptor);
        return;
    }
    read_entries(search, path, folder);
    closedir(folder);
}

Hits search_files(Root *root, const Interner *wanted, bool is_quick) {
    Search search = {root, wanted, .hit_counts = NEW_ZEROED(uint32_t, wanted->keys.count),
                     .work_left = is_quick ? QUICK_WORK : THOROUGH_WORK};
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

void hits_free(Hits *hits) {
    free(hits->items);
    arena_free(&hits->storage);
    *hits = (Hits){0};
}
