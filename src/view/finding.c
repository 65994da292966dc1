#include "view/finding.h"

#include "view/figures.h"

/* GC that takes less than this part of the time is no news. */
enum { NOTABLE_DIVISOR = 10 };

static void write_collectors_share(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    const Metric *metric = subject_metric(subject);
    if (subject->base || metric->quantity != QUANTITY_TIME || subject->column->omits_runtime)
        return;
    uint64_t cost = 0;
    for (size_t node = 0; node < profile->trie.count; node++)
        if (subject->column->own[node] &&
            frame_is_collector(&profile->frames.items[profile->trie.nodes[node].frame]))
            cost += subject->column->own[node];
    if (cost && cost >= subject_total(subject) / NOTABLE_DIVISOR)
        write_format(out, "GC took %s of %s", number_percent(cost, subject_total(subject), 0).text,
                     figure_human(metric, subject_total(subject)).text);
}

void finding_write(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    size_t start = out->size;
    for (const Notice *notice = profile->notices.items; notice < ARRAY_END(profile->notices);
         notice++)
        if (notice->is_finding && subject_shows_notice(subject, notice))
            write_format(out, "%s%s", out->size > start ? " " : "", notice->text.data);
    if (out->size == start)
        write_collectors_share(out, subject);
}
