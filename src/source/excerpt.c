#include "source/excerpt.h"

enum { LONGEST_BODY = 200, LONGEST_SIGNATURE = 6 };

static size_t indent_of(Slice line) {
    return line.size - slice_trim_start(line).size;
}

static Slice first_name(Slice line) {
    return leading_name(slice_trim_start(line));
}

LineRange excerpt_body(const Text *text, const Frame *frame) {
    LineRange body = {frame->first_line, frame->last_line};
    Slice head = text_line(text, body.first);
    Slice name = first_name(head);
    if (body.last > body.first || !name.size || !slice_contains_slice(frame->label, name))
        return body;
    for (uint32_t number = body.first + 1;
         number <= text_line_count(text) && number < body.first + LONGEST_BODY; number++) {
        Slice line = text_line(text, number);
        if (line_is_idle(line))
            continue;
        bool is_clause = indent_of(line) == indent_of(head) && slice_equals(first_name(line), name);
        if (indent_of(line) <= indent_of(head) && !is_clause)
            break;
        body.last = number;
    }
    return body;
}

/* Where the function's signature starts, or else the line that an indented one continues. */
static uint32_t lead_in(const Text *text, uint32_t first) {
    Slice head = text_line(text, first);
    for (uint32_t number = first - 1; number && first - number <= LONGEST_SIGNATURE; number--) {
        Slice line = text_line(text, number);
        if (line_is_idle(line))
            break;
        if (indent_of(line) < indent_of(head))
            return first - 1;
        if (indent_of(line) == indent_of(head))
            return slice_equals(first_name(line), first_name(head)) ? number : first;
    }
    return first;
}

Excerpts excerpts_new(const Project *project) {
    return (Excerpts){project, NEW_ZEROED(bool *, project->files.count)};
}

void excerpts_free(Excerpts *excerpts) {
    for (size_t file = 0; file < excerpts->project->files.count; file++)
        free(excerpts->is_shown[file]);
    free(excerpts->is_shown);
}

void excerpts_add(Excerpts *excerpts, const Frames *frames, FrameId frame, uint32_t most_lines) {
    Location location = excerpts->project->locations[frame];
    if (!location.has_line || !source_file_is_sure(&excerpts->project->files.items[location.file]))
        return;
    const Text *text = &excerpts->project->files.items[location.file].text;
    bool **is_shown = &excerpts->is_shown[location.file];
    if (!*is_shown)
        *is_shown = NEW_ZEROED(bool, (size_t)text_line_count(text) + 1);
    LineRange body = excerpt_body(text, &frames->items[frame]);
    for (uint32_t line = lead_in(text, body.first);
         line <= body.last && line < body.first + most_lines && line <= text_line_count(text);
         line++)
        (*is_shown)[line] = true;
}

bool excerpts_next(const Excerpts *excerpts, FileId file, LineRange *range) {
    const bool *is_shown = excerpts->is_shown[file];
    if (!is_shown)
        return false;
    const Text *text = &excerpts->project->files.items[file].text;
    uint32_t count = text_line_count(text);
    uint32_t line = range->last + 1;
    while (line <= count && !is_shown[line])
        line++;
    *range = (LineRange){line, line};
    for (uint32_t next = line + 1; next <= count; next++) {
        if (is_shown[next])
            range->last = next;
        else if (next > range->last + 1 || slice_trim(text_line(text, next)).size)
            break;
    }
    return line <= count;
}
