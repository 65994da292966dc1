#include "model/profile.h"

Profile profile_new(void) {
    Profile profile = {.trie = trie_new(), .program = SLICE("")};
    frames_synthetic(&profile.frames, "all");
    frames_synthetic(&profile.frames, "(too small to name)");
    ARRAY_PUSH(profile.runs, SLICE(""));
    return profile;
}

void profile_free(Profile *profile) {
    while (profile->metrics.count)
        profile_remove_metric(profile, ARRAY_LAST(profile->metrics));
    frames_free(&profile->frames);
    trie_free(&profile->trie);
    free(profile->metrics.items);
    free(profile->runs.items);
    free(profile->columns.items);
    free(profile->history.items);
    free(profile->tracks.items);
    free(profile->heaps.items);
    free(profile->markers.items);
    free(profile->heap_sizes.items);
    free(profile->notices.items);
    arena_free(&profile->storage);
    *profile = (Profile){0};
}

Metric *profile_metric(const Profile *profile, const char *id) {
    for (size_t i = 0; i < profile->metrics.count; i++)
        if (strcmp(profile->metrics.items[i]->id, id) == 0)
            return profile->metrics.items[i];
    return NULL;
}

Metric *profile_metric_named(const Profile *profile, const char *name) {
    Metric *found = profile_metric(profile, name);
    for (size_t i = 0; !found && i < profile->metrics.count; i++) {
        Metric *metric = profile->metrics.items[i];
        if ((metric->alias && strcmp(metric->alias, name) == 0) ||
            (metric->stands_for_time && strcmp(name, METRIC_TIME) == 0))
            found = metric;
    }
    return found;
}

Column *profile_column(const Profile *profile, const char *metric_id, RunId run) {
    const Metric *metric = profile_metric(profile, metric_id);
    for (size_t i = 0; i < profile->columns.count; i++)
        if (profile->columns.items[i]->metric == metric && profile->columns.items[i]->run == run)
            return profile->columns.items[i];
    return NULL;
}

Metric *profile_unnamed_metric(const Profile *profile) {
    return profile->metrics.count && profile->metrics.items[0]->is_unnamed
               ? profile->metrics.items[0]
               : NULL;
}

Metric *profile_add_metric(Profile *profile, const Metric *original) {
    Metric *metric = profile_metric(profile, original->id);
    if (metric)
        return metric;
    metric = NEW_ARRAY(Metric, 1);
    *metric = *original;
    const char **texts[] = {&metric->id, &metric->alias, &metric->title, &metric->unit};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (*texts[i])
            *texts[i] = arena_copy(&profile->storage, slice_of(*texts[i])).data;
    ARRAY_PUSH(profile->metrics, metric);
    return metric;
}

Column *profile_add_column(Profile *profile, const Metric *metric, RunId run) {
    Column *column = profile_column(profile, metric->id, run);
    if (column)
        return column;
    column = NEW_ARRAY(Column, 1);
    *column = (Column){.metric = profile_add_metric(profile, metric), .run = run};
    column_extend(column, profile->trie.count);
    ARRAY_PUSH(profile->columns, column);
    return column;
}

void profile_pack_columns(Profile *profile) {
    for (size_t i = 0; i < profile->columns.count; i++)
        ARRAY_PUSH(profile->history, packed_of(profile->columns.items[i]));
    profile_drop_columns(profile);
}

void profile_unpack_run(Profile *profile, RunId run) {
    for (size_t i = 0; i < profile->history.count; i++) {
        if (profile->history.items[i].head.run != run)
            continue;
        Column *column = NEW_ARRAY(Column, 1);
        *column = packed_unpack(&profile->history.items[i], profile->trie.count);
        ARRAY_PUSH(profile->columns, column);
    }
}

void profile_drop_columns(Profile *profile) {
    while (profile->columns.count) {
        column_free(ARRAY_LAST(profile->columns));
        free(ARRAY_POP(profile->columns));
    }
}

static void remove_history(Profile *profile, const Metric *metric) {
    size_t kept = 0;
    for (size_t i = 0; i < profile->history.count; i++) {
        if (profile->history.items[i].head.metric == metric)
            packed_free(&profile->history.items[i]);
        else
            profile->history.items[kept++] = profile->history.items[i];
    }
    profile->history.count = kept;
}

void profile_remove_metric(Profile *profile, Metric *metric) {
    for (size_t i = profile->columns.count; i--;) {
        Column *column = profile->columns.items[i];
        if (column->metric != metric)
            continue;
        ARRAY_REMOVE(profile->columns, i);
        column_free(column);
        free(column);
    }
    remove_history(profile, metric);
    size_t kept = 0;
    for (size_t i = 0; i < profile->tracks.count; i++) {
        if (profile->tracks.items[i].metric == metric)
            free(profile->tracks.items[i].samples.items);
        else
            profile->tracks.items[kept++] = profile->tracks.items[i];
    }
    profile->tracks.count = kept;
    while (profile->heaps.count && metric_is(metric, METRIC_LIVE))
        heap_free(&ARRAY_POP(profile->heaps));
    for (size_t i = profile->notices.count; i--;)
        if (profile->notices.items[i].metric == metric)
            ARRAY_REMOVE(profile->notices, i);
    for (size_t i = profile->metrics.count; i--;)
        if (profile->metrics.items[i] == metric)
            ARRAY_REMOVE(profile->metrics, i);
    free(metric);
}

void profile_finish(Profile *profile) {
    for (size_t i = 0; i < profile->columns.count; i++)
        column_extend(profile->columns.items[i], profile->trie.count);
}

void profile_add_notice(Profile *profile, Notice notice) {
    for (size_t i = 0; i < profile->notices.count; i++)
        if (profile->notices.items[i].metric == notice.metric &&
            slice_equals(profile->notices.items[i].text, notice.text))
            return;
    ARRAY_PUSH(profile->notices, notice);
}

void profile_notice_about(Profile *profile, const Metric *metric, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    profile_add_notice(profile,
                       (Notice){arena_vformat(&profile->storage, format, arguments), metric});
    va_end(arguments);
}

void profile_finding(Profile *profile, const Metric *metric, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice text = arena_vformat(&profile->storage, format, arguments);
    va_end(arguments);
    profile_add_notice(profile, (Notice){text, metric, .is_finding = true});
}

void profile_drop_findings(Profile *profile) {
    for (size_t i = profile->notices.count; i--;)
        if (profile->notices.items[i].is_finding)
            ARRAY_REMOVE(profile->notices, i);
}

void profile_notice_loss(Profile *profile, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice text = arena_vformat(&profile->storage, format, arguments);
    va_end(arguments);
    profile_add_notice(profile, (Notice){text, NULL});
    if (!profile->loss)
        profile->loss = text.data;
}
