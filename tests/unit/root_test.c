#include "source/root.h"
#include "support/run.h"

static bool can_read(Root *root, const char *path) {
    Writer contents = {0};
    bool succeeded = root_read_file(root, slice_of(path), &contents);
    writer_free(&contents);
    return succeeded;
}

/* The search passes over links and pipes, but one may take a file's place after it has looked. */
Test(root, what_is_swapped_in_later_leads_nowhere) {
    output_of("mkdir -p in/a in/b out && for f in in/a/A.hs in/b/A.hs in/B.hs in/C.hs out/A.hs; do "
              "echo x > $f; done");
    Root root;
    cr_assert(root_open(&root, "in"));
    static const char *const paths[] = {"a/A.hs", "B.hs", "C.hs"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        cr_expect(can_read(&root, paths[i]));
    output_of("cd in && rm -r a B.hs C.hs && ln -s ../out a && ln -s ../out/A.hs B.hs && "
              "mkfifo C.hs");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        cr_expect_not(can_read(&root, paths[i]), "%s", paths[i]);
    cr_expect_not(can_read(&root, "../out/A.hs"));
    cr_expect_not(can_read(&root, "b/../../out/A.hs"));
    cr_expect_not(can_read(&root, format_text("%s/out/A.hs", scratch_folder())));
    cr_expect(can_read(&root, "b/A.hs"));
    root_close(&root);
}
