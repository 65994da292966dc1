#include "read/perf/detect.h"

#include "read/perf/heading.h"
#include "read/perf/line.h"
#include "read/reader.h"

enum { MOST_OTHER_LINES = 20 };

static bool is_whole_heading(const PerfHeading *heading) {
    PerfLocation location;
    if (heading->has_thread && heading->has_time && heading->event.size)
        return true;
    return perf_parse_lone_location(heading->rest, &location) &&
           (location.module.size || perf_has_padded_address(heading->rest));
}

/* Padded columns of numbers are not frames. */
static bool has_name(const PerfLocation *location) {
    return location->module.size || (location->symbol.size && !is_digit(location->symbol.data[0]));
}

/* Looks for a heading with its frame, or a whole one. Before it may come a title, perf's messages,
 * or the end of a stack whose beginning was cut off. The comments of --header may fill the head. */
bool perf_detect(Slice head) {
    bool follows_heading = false;
    bool has_header = false;
    int others = 0;
    while (head.size && others < MOST_OTHER_LINES) {
        bool may_be_cut = false;
        Slice line = head_shift_line(&head, &may_be_cut);
        Slice text = slice_trim(line);
        has_header |= slice_starts_with(text, "# perf version");
        if (!text.size || perf_is_comment(text))
            continue;
        PerfHeading heading;
        PerfLocation location;
        bool is_heading = perf_parse_heading(line, &heading);
        bool is_frame = !is_heading && perf_parse_location(line, &location);
        bool names_binary = is_frame && location.module.size;
        bool is_in_stack = is_frame && line.data[0] == '\t';
        if (is_heading && is_whole_heading(&heading))
            return true;
        if (follows_heading && (names_binary || is_in_stack))
            return true;
        if (is_frame && perf_has_padded_address(line) && has_name(&location))
            return true;
        follows_heading = is_heading || (!is_frame && perf_parse_bare_heading(line, &heading));
        others += !may_be_cut && !names_binary;
    }
    return has_header && !others;
}

uint64_t perf_first_bare_heading(Slice head) {
    uint64_t first = 0;
    bool follows_heading = false;
    for (uint64_t number = 1; head.size; number++) {
        bool may_be_cut = false;
        Slice line = head_shift_line(&head, &may_be_cut);
        bool is_in_stack = slice_starts_with(line, "\t");
        bool may_be_heading = !is_in_stack && !perf_is_comment(line) && !perf_is_trailer(line);
        PerfHeading heading;
        if (may_be_heading && perf_parse_heading(line, &heading))
            return 0;
        if (is_in_stack && follows_heading && !first)
            first = number - 1;
        follows_heading = may_be_heading && perf_parse_bare_heading(line, &heading);
    }
    return first;
}
