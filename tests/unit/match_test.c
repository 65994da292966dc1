#include "model/profile.h"
#include "support/run.h"
#include "transform/match.h"

/* A run is words of the form label or label@span. Returns the paired frame of each, likewise. */
static const char *paired_words(Matcher *matcher, const char *words) {
    Profile run = profile_new();
    for (Slice rest = slice_of(words); rest.size;) {
        Slice span = slice_shift_word(&rest);
        Slice label = slice_split(&span, '@');
        const char *source =
            span.size ? format_text("M.hs:%.*s", SLICE_ARGS(span)) : "<no location info>";
        frames_intern(&run.frames,
                      &(Frame){label, SLICE("M"), slice_of(source), .kind = FRAME_COST_CENTRE});
    }
    FrameId *map = match_frames(matcher, &run, NULL);
    cr_expect_eq(map[FRAME_TOO_SMALL], FRAME_TOO_SMALL);
    const char *result = "";
    for (FrameId id = FRAME_TOO_SMALL + 1; id < run.frames.count; id++) {
        const Frame *frame = &matcher->paired->items[map[id]];
        Slice span = slice_drop(frame_span(frame), 1);
        result = format_text("%s %s%s%.*s", result, frame->label.data, span.size ? "@" : "",
                             SLICE_ARGS(span));
    }
    free(map);
    profile_free(&run);
    return result + 1;
}

/* `runs` are separated by bars, and `expected` is what the frames of the last become. */
static void expect_pairs(const char *runs, const char *expected) {
    Profile table = profile_new();
    Matcher matcher = {.paired = &table.frames};
    const char *last = "";
    for (Slice rest = slice_of(runs); rest.size;) {
        Slice words = slice_trim(slice_split(&rest, '|'));
        last = paired_words(&matcher, format_text("%.*s", SLICE_ARGS(words)));
    }
    cr_expect_str_eq(last, expected, "%s gave %s", runs, last);
    matcher_free(&matcher);
    profile_free(&table);
}

Test(match, made_up_names_pair_by_stem) {
    expect_pairs("main@3:1-4 main5 $sgo8 CAF:lvl3_r2pV | main@4:1-4 main7 main5 $sgo CAF:lvl_rful",
                 "main@3:1-4 main* main* $sgo* CAF:lvl*");
    expect_pairs("$wlexFrac | $wlexFrac", "$wlexFrac");
}

Test(match, written_names_keep_their_numbers) {
    expect_pairs("sha1@1:1-4 $csha1@5:3-6 | sha256@1:1-6 $csha2@5:3-6",
                 "sha256@1:1-6 $csha2@5:3-6");
    expect_pairs("$wsha1@1:1-4 sha256@2:1-6 sha11 $ssha256 sha2563",
                 "$wsha1@1:1-4 sha256@2:1-6 sha1* $ssha256 sha256*");
}

Test(match, namesakes_follow_their_lines) {
    expect_pairs("f@1:3-9 f@5:3-9 | f@9:3-9 f@5:3-9", "f@5:3-9 f@1:3-9");
    expect_pairs("f@1:3-9 f@(5,3)-(7,4) | f@(1,3)-(3,4) f@5:3-9", "f@(5,3)-(7,4) f@1:3-9");
    expect_pairs("g@1:1 f@5:3 f@9:3 | g@5:1 f@9:3", "g@1:1 f@5:3");
    expect_pairs("f@5:3 f@9:3 g@12:1 | f@5:3 f@9:3 f@13:3 g@16:1 | f@13:3 g@16:1", "f@9:3 g@12:1");
    expect_pairs("$cshow@5:3-6 $cshow1@9:3-6 | $cshow2@5:3-6 $cshow@9:3-6",
                 "$cshow@5:3-6 $cshow1@9:3-6");
}

Test(match, a_new_namesake_at_an_old_place_is_another_function) {
    expect_pairs("g@1:1 f@5:3 | g@5:1 f@5:3 f@9:3", "g@1:1 f (2)@5:3 f@5:3");
}
