#include "source/link.h"

#include "base/escape.h"

#include <strings.h>

#define FILE_MARK "{file}"
#define LINE_MARK "{line}"

/* Browsers skip blanks and control characters in a scheme, so it must be spelled plainly. */
static bool has_safe_scheme(const char *template) {
    static const char *const scripting[] = {"javascript", "vbscript", "data", "blob"};
    size_t size = strcspn(template, ":/?#");
    if (template[size] != ':')
        return true;
    for (size_t i = 0; i < size; i++)
        if (!is_name_byte(template[i]) && !strchr("+-.", template[i]))
            return false;
    for (size_t i = 0; i < COUNT_OF(scripting); i++)
        if (size == strlen(scripting[i]) && strncasecmp(template, scripting[i], size) == 0)
            return false;
    return true;
}

bool link_check_template(const char *template, Log *log) {
    if (!has_safe_scheme(template))
        return LOG_ERROR(log, NOWHERE,
                         "--source-url needs a scheme that runs no script, such as https: or "
                         "vscode:");
    if (!strstr(template, FILE_MARK))
        return LOG_ERROR(log, NOWHERE,
                         "--source-url needs " FILE_MARK " in it, as in "
                         "https://example.org/app/blob/main/" FILE_MARK "#L" LINE_MARK);
    return true;
}

bool link_exists(const Subject *subject, FrameId frame) {
    const Project *project = subject->names->project;
    return project && project->options.url && project->locations[frame].has_line &&
           !project->files.items[project->locations[frame].file].rival.size;
}

/* `file` is encoded but for `kept`. */
static void fill_in(Writer *out, Slice template, Slice file, const char *kept, Slice line) {
    while (template.size) {
        size_t size = 1 + slice_find(slice_drop(template, 1), "{");
        if (slice_starts_with(template, FILE_MARK)) {
            write_percent_encoded(out, file, kept);
            size = strlen(FILE_MARK);
        } else if (slice_starts_with(template, LINE_MARK)) {
            write_slice(out, line);
            size = strlen(LINE_MARK);
        } else {
            write_percent_encoded(out, slice_take(template, size), "%:/?#[]@!$&*+,;=");
        }
        template = slice_drop(template, size);
    }
}

void link_write(Writer *out, const Subject *subject, FrameId frame) {
    const Project *project = subject->names->project;
    Numeral line = number_plain(subject->profile->frames.items[frame].first_line, 0);
    fill_in(out, slice_of(project->options.url),
            project->files.items[project->locations[frame].file].path, "/", numeral_slice(&line));
}

void link_write_template(Writer *out, const char *template) {
    fill_in(out, slice_of(template), SLICE(FILE_MARK), "{}", SLICE(LINE_MARK));
}
