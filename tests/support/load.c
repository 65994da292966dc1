#include "support/load.h"

#include "report/report.h"

bool try_load(Analysis *analysis, const char *flags, const char *path) {
    char *arguments[32] = {"ghcflame"};
    int count = 1;
    for (Slice rest = slice_trim(slice_of(flags)); rest.size;)
        arguments[count++] = (char *)copy_text(slice_shift_word(&rest));
    Log log = {0};
    Options options;
    cr_assert(options_parse(&options, count, arguments, &log), "%s", log.error.data);
    bool succeeded =
        analysis_load(analysis, &(Sources){&path, 1, options.base_path}, &options, &log);
    cr_assert_eq(succeeded, !log_failed(&log));
    options_free(&options);
    log_free(&log);
    return succeeded;
}

Analysis load_text(const char *flags, const char *text) {
    Analysis analysis;
    if (!try_load(&analysis, flags, write_file("loaded", text)))
        cr_assert_fail("refused: %s", run("ghcflame %s loaded", flags).err);
    return analysis;
}

const char *folded_text(const Analysis *analysis) {
    Subject subject = analysis_subject(analysis);
    Writer out = {0};
    report_folded(&(Report){.subject = &subject}, &out);
    const char *text = copy_text(writer_contents(&out));
    writer_free(&out);
    return text;
}
