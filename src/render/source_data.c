#include "render/source_data.h"

#include "source/excerpt.h"
#include "source/link.h"

enum { MOST_LINES_OF_A_BODY = 60 };

typedef struct {
    JsonWriter *json;
    const Subject *subject;
    const Project *project;
    Excerpts excerpts;
    ARRAY(FileId) files; /* those that are sent */
    uint32_t *positions; /* by file: one more than its position among them, or 0 */
} Sender;

/* Calls count only where they are shown, or every function that ever ran would be quoted. */
static bool counts_as_cost(const Subject *subject, const Metric *metric) {
    return metric == subject_metric(subject) || !metric_is(metric, METRIC_ENTRIES);
}

/* By frame, in any metric and at any moment. Returns a new array. */
static bool *find_frames_with_cost(const Subject *subject) {
    const Profile *profile = subject->profile;
    bool *of_node = NEW_ZEROED(bool, profile->trie.count);
    for (size_t i = 0; i < profile->columns.count; i++) {
        const Column *column = profile->columns.items[i];
        size_t count = counts_as_cost(subject, column->metric) ? profile->trie.count : 0;
        for (size_t node = 0; node < count; node++)
            of_node[node] |= column->own[node] > 0;
    }
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++) {
        size_t count = counts_as_cost(subject, track->metric) ? track->samples.count : 0;
        for (size_t i = 0; i < count; i++)
            of_node[track->samples.items[i].node] = true;
    }
    bool *of_frame = NEW_ZEROED(bool, profile->frames.count);
    for (size_t node = profile->trie.count; node--;) {
        of_node[profile->trie.nodes[node].parent] |= of_node[node];
        of_frame[profile->trie.nodes[node].frame] |= of_node[node];
    }
    free(of_node);
    return of_frame;
}

static uint32_t position_of(Sender *sender, FileId file) {
    if (!sender->positions[file]) {
        ARRAY_PUSH(sender->files, file);
        sender->positions[file] = (uint32_t)sender->files.count;
    }
    return sender->positions[file] - 1;
}

static LineRange lines_of(const Sender *sender, FrameId id) {
    Location location = sender->project->locations[id];
    const SourceFile *file = &sender->project->files.items[location.file];
    const Frame *frame = &sender->subject->profile->frames.items[id];
    if (!location.has_line)
        return (LineRange){0};
    return source_file_is_sure(file) ? excerpt_body(&file->text, frame)
                                     : (LineRange){frame->first_line, frame->last_line};
}

static void write_frames(Sender *sender, const Packing *packing) {
    JsonWriter *json = sender->json;
    bool *has_cost = find_frames_with_cost(sender->subject);
    json_open(json, "frames", '[');
    for (size_t i = 0; i < packing->frame_count; i++) {
        FrameId frame = packing->sent_frames[i];
        FileId file = sender->project->locations[frame].file;
        if (file == FILE_NONE)
            continue;
        LineRange lines = lines_of(sender, frame);
        json_open(json, NULL, '[');
        json_put_integer(json, NULL, i);
        json_put_integer(json, NULL, position_of(sender, file));
        json_put_integer(json, NULL, lines.first);
        json_put_integer(json, NULL, lines.last);
        json_close(json, ']');
        if (sender->project->options.embeds && has_cost[frame])
            excerpts_add(&sender->excerpts, &sender->subject->profile->frames, frame,
                         MOST_LINES_OF_A_BODY);
    }
    json_close(json, ']');
    free(has_cost);
}

static void write_excerpts(const Sender *sender, FileId file, Writer *scratch) {
    JsonWriter *json = sender->json;
    json_open(json, "excerpts", '[');
    for (LineRange range = {0}; excerpts_next(&sender->excerpts, file, &range);) {
        json_open(json, NULL, '[');
        json_put_integer(json, NULL, range.first);
        for (uint32_t line = range.first; line <= range.last; line++)
            json_put_slice(
                json, NULL,
                line_untabbed(text_line(&sender->project->files.items[file].text, line), scratch));
        json_close(json, ']');
    }
    json_close(json, ']');
}

static const char *state_of(const SourceFile *file) {
    if (file->rival.size)
        return "ambiguous";
    return file->has_changed ? "changed" : "sure";
}

static void write_files(const Sender *sender) {
    JsonWriter *json = sender->json;
    Writer scratch = {0};
    json_open(json, "files", '[');
    for (size_t i = 0; i < sender->files.count; i++) {
        const SourceFile *file = &sender->project->files.items[sender->files.items[i]];
        json_break(json);
        json_open(json, NULL, '{');
        json_put_slice(json, "path", file->path);
        json_put_text(json, "state", state_of(file));
        write_excerpts(sender, sender->files.items[i], &scratch);
        json_close(json, '}');
    }
    json_close(json, ']');
    writer_free(&scratch);
}

void source_data_write(JsonWriter *json, const Subject *subject, const Packing *packing) {
    const Project *project = subject->names->project;
    if (!project || !(project->options.embeds || project->options.url)) {
        json_put_null(json, "source");
        return;
    }
    Sender sender = {json, subject, project, excerpts_new(project),
                     .positions = NEW_ZEROED(uint32_t, project->files.count)};
    Writer url = {0};
    link_write_template(&url, project->options.url ? project->options.url : "");
    json_break(json);
    json_open(json, "source", '{');
    json_put_slice(json, "url", writer_contents(&url));
    json_put_bool(json, "embedded", project->options.embeds);
    write_frames(&sender, packing);
    write_files(&sender);
    json_close(json, '}');
    writer_free(&url);
    excerpts_free(&sender.excerpts);
    free(sender.files.items);
    free(sender.positions);
}
