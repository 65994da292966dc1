#include "support/heap_files.h"

#include "base/writer.h"
#include "support/scratch.h"

static void write_sample(Writer *text, size_t tenths, const char *bands) {
    Numeral time = number_plain(tenths, 1);
    write_format(text, "BEGIN_SAMPLE %s\n%sEND_SAMPLE %s\n", time.text, bands, time.text);
}

const char *heap_file(const char *name, const char *rts_flags, const char *const *censuses) {
    Writer text = {0};
    write_format(&text,
                 "JOB \"app \"\"hunter2\"\" +RTS %s\"\nDATE \"Mon Mar  2 10:15 2026\"\n"
                 "SAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n",
                 rts_flags);
    write_sample(&text, 0, "");
    size_t count = 0;
    for (; censuses[count]; count++)
        write_sample(&text, count + 1, censuses[count]);
    write_sample(&text, count + 1, "");
    write_bytes(name, writer_contents(&text));
    writer_free(&text);
    return name;
}
