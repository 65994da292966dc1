/* GHC's .hp files, from `+RTS -hT` and the other -h flags: a header, and then samples of bands. */
#include "base/scan.h"
#include "read/formats.h"
#include "read/heap/job.h"
#include "read/range.h"

typedef struct {
    Reader *reader;
    Recorder recorder;
    CensusKeeper keeper;
    bool is_in_sample;
    bool is_finished; /* the latest sample is the empty one that GHC writes at exit */
} HeapFile;

/* The job takes several lines if an argument does. */
static bool read_header(HeapFile *file) {
    Writer job = {0};
    bool is_in_job = false;
    bool is_whole = false;
    for (Slice line; !is_whole && input_line(file->reader->input, &line);) {
        Slice text = slice_trim(line);
        is_whole = slice_starts_with(text, "VALUE_UNIT");
        is_in_job = job.size ? is_in_job && !slice_starts_with(text, "DATE")
                             : slice_starts_with(text, JOB_START);
        if (is_in_job || slice_starts_with(text, "DATE"))
            file->keeper.heap.stamp += join_stamp_of(text);
        if (is_in_job && job.size < MAX_LINE_SIZE)
            write_format(&job, "%.*s\n", SLICE_ARGS(text));
    }
    file->keeper.heap.stamp -= join_stamp_of(SLICE("JOB DATE"));
    job_line_read(&file->keeper, slice_drop(writer_contents(&job), strlen(JOB_START)));
    writer_free(&job);
    return is_whole || READER_ERROR(file->reader, "the heap profile ends before VALUE_UNIT, the "
                                                  "last line of its header");
}

/* GHC subtracts the time of retainer profiling from this clock, and may take too much. */
static bool parse_time(Slice text, uint64_t *time) {
    bool is_negative = slice_starts_with(text, "-");
    if (!seconds_parse(slice_drop(text, is_negative), time))
        return false;
    *time = is_negative ? 0 : *time;
    return true;
}

/* These return NULL, or what is wrong with the line. */
static const char *add_band(HeapFile *file, Slice label, uint64_t bytes) {
    if (!file->is_in_sample)
        return "expected BEGIN_SAMPLE";
    HeapBandId band = keeper_band(&file->keeper, label, SLICE(""));
    return keeper_add(&file->keeper, band, bytes) ? NULL : "the census's total overflows 64 bits";
}

static const char *begin_sample(HeapFile *file, Slice time_text) {
    bool was_in_sample = file->is_in_sample;
    uint64_t time = 0;
    file->is_finished = false;
    file->is_in_sample = parse_time(time_text, &time);
    if (!file->is_in_sample)
        return "expected a time in seconds after BEGIN_SAMPLE";
    keeper_begin(&file->keeper, time);
    return was_in_sample ? "the sample before this has no END_SAMPLE" : NULL;
}

static const char *end_sample(HeapFile *file) {
    if (!file->is_in_sample)
        return "expected BEGIN_SAMPLE";
    file->is_in_sample = false;
    file->is_finished = !file->keeper.bytes;
    keeper_end(&file->keeper);
    return NULL;
}

static inline bool parse_plain_band(Slice line, InternKey *label, uint64_t *bytes) {
    size_t digits = scan_trailing_digits(slice_end(line), bytes);
    if (!digits || digits >= line.size || line.data[line.size - digits - 1] != '\t')
        return false;
    *label = (InternKey){slice_trim(slice_take(line, line.size - digits - 1)), SLICE("")};
    return true;
}

static const char *read_line(HeapFile *file, Slice line) {
    InternKey label;
    uint64_t bytes = 0;
    if (parse_plain_band(line, &label, &bytes)) /* even if its name is one of the file's words */
        return add_band(file, label.first, bytes);
    line = slice_trim(line);
    Slice rest = line;
    Slice word = slice_shift_word(&rest);
    uint64_t time = 0;
    if (!line.size)
        return NULL;
    if (slice_is(word, "BEGIN_SAMPLE"))
        return begin_sample(file, rest);
    if (slice_is(word, "END_SAMPLE"))
        return end_sample(file);
    if (slice_starts_with(line, JOB_START))
        return "another heap profile starts here; give each as a file";
    if (!file->is_in_sample && slice_is(word, "MARK") && parse_time(rest, &time)) {
        recorder_add_marker(&file->recorder, time, word);
        return NULL;
    }
    if (!number_parse(slice_pop_word(&line), &bytes) && file->is_in_sample)
        return "expected a band's name and its bytes, or END_SAMPLE";
    return add_band(file, line, bytes);
}

/* Nearly every line is a band whose bytes follow a tab. False once the next needs read_line. */
static bool read_plain_bands(HeapFile *file) {
    if (!file->is_in_sample || file->keeper.bytes > MAX_COST / 2)
        return false;
    Input *input = file->reader->input;
    InternKey labels[INTERN_BATCH];
    uint64_t bytes[INTERN_BATCH];
    size_t count = 0;
    char *start = input->next;
    for (Slice line; count < INTERN_BATCH; count++) {
        char *next = input_look_ahead(start, &line);
        if (!next || !parse_plain_band(line, &labels[count], &bytes[count]))
            break;
        start = next;
    }
    input->next = start;
    input->line += count;
    keeper_add_batch(&file->keeper, labels, bytes, count);
    return count == INTERN_BATCH;
}

/* A program that is still writing may stop anywhere in a line. */
static bool lacks_line_end(const Input *input, Slice line) {
    return slice_end(line) == input->end;
}

static bool read_samples(HeapFile *file) {
    Input *input = file->reader->input;
    for (Slice line; input_line(input, &line);) {
        const char *fault = read_line(file, line);
        if (fault && lacks_line_end(input, line))
            file->is_finished = false;
        else if (fault && !reader_damage(file->reader, input_place(input), "%s", fault))
            return false;
        while (read_plain_bands(file)) {
        }
    }
    return !log_failed(file->reader->log);
}

static bool check_completeness(HeapFile *file) {
    Reader *reader = file->reader;
    Place place = {reader->input->name, 0};
    if (!file->keeper.has_census)
        return LOG_ERROR(reader->log, place,
                         "the heap profile has no whole census; " CENSUS_ADVICE);
    if (!file->is_finished) {
        log_warning(reader->log, place,
                    "the heap profile stops early, as when a program is killed or still running; "
                    "it is drawn up to its last whole census");
        profile_notice_loss(reader->profile, "Partial: the heap profile stops early, at %s.",
                            number_duration((double)file->recorder.latest).text);
    }
    if (reader->options->per_thread)
        log_warning(reader->log, place, PER_THREAD_WARNING);
    return true;
}

static bool read_heap_file(Reader *reader) {
    HeapFile file = {reader, recorder_new(reader)};
    file.keeper = keeper_new(&file.recorder);
    reader->profile->clock = "mutator CPU time";
    bool going = read_header(&file) && read_samples(&file) && check_completeness(&file);
    job_infer_breakdown(&file.keeper);
    going = going && keeper_deliver(&file.keeper, NULL);
    keeper_free(&file.keeper);
    recorder_finish(&file.recorder);
    return going;
}

/* Under a title, the job alone could be a frame of folded stacks. */
static bool detect_heap_file(Slice head) {
    return slice_starts_with(head, JOB_START) ||
           (slice_contains(head, JOB_START) && slice_contains(head, "VALUE_UNIT \"bytes\""));
}

static const Advice advice[] = {
    {METRIC_LIVE, CENSUS_ADVICE},
    {NULL,
     "a .hp file has only the live heap; run with `+RTS -P -hc`, and give the .prof file too"},
};

const Format heap_format = {"hp", detect_heap_file, read_heap_file, advice, .has_timestamps = true};
