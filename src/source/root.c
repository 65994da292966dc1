#include "source/root.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool root_open(Root *root, const char *path) {
    *root = (Root){.folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), .parent = -1};
    return root->folder >= 0;
}

static void forget_parent(Root *root) {
    if (root->parent >= 0 && root->parent != root->folder)
        close(root->parent);
    root->parent = -1;
}

void root_close(Root *root) {
    forget_parent(root);
    if (root->folder >= 0)
        close(root->folder);
    writer_free(&root->parent_path);
    writer_free(&root->name);
}

/* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
static int open_in_parent(Root *root, Slice name, int flags) {
    if (root->parent < 0 || slice_is(name, "..") || !slice_is_text(name))
        return -1;
    root->name.size = 0;
    write_slice(&root->name, name);
    write_byte(&root->name, '\0');
    return openat(root->parent, root->name.data,
                  flags | O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

/* `path` is empty or ends in a slash. */
static void enter_parent(Root *root, Slice path) {
    Slice known = writer_contents(&root->parent_path);
    if (root->parent < 0 || !slice_equals(slice_take(path, known.size), known)) {
        forget_parent(root);
        root->parent = root->folder;
        root->parent_path.size = 0;
    }
    Slice rest = slice_drop(path, root->parent_path.size);
    write_slice(&root->parent_path, rest);
    while (rest.size) {
        int next = open_in_parent(root, slice_split(&rest, '/'), O_DIRECTORY);
        forget_parent(root);
        root->parent = next;
    }
}

static int open_beneath(Root *root, Slice path, int flags) {
    size_t slash = slice_find_last(path, '/');
    size_t parent_size = slash < path.size ? slash + 1 : 0;
    enter_parent(root, slice_take(path, parent_size));
    return open_in_parent(root, slice_drop(path, parent_size), flags);
}

int root_open_folder(Root *root, Slice path) {
    return open_beneath(root, path.size ? path : SLICE("."), O_DIRECTORY);
}

static bool read_whole(int file, Writer *contents) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_SOURCE_FILE)
        return false;
    for (size_t left = (size_t)status.st_size; left;) {
        ssize_t size = read(file, writer_reserve(contents, left), left);
        if (size <= 0)
            return false;
        contents->size += (size_t)size;
        left -= (size_t)size;
    }
    return true;
}

bool root_read_file(Root *root, Slice path, Writer *contents) {
    contents->size = 0;
    int file = open_beneath(root, path, 0);
    if (file < 0)
        return false;
    bool succeeded = read_whole(file, contents);
    close(file);
    return succeeded;
}
