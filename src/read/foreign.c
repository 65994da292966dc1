#include "read/foreign.h"

const char *foreign_file_advice(Slice head) {
    static const char markup[] = "this is an SVG picture or other markup; give the profile that "
                                 "it was drawn from";
    static const struct {
        const char *signature, *advice;
    } kinds[] = {
        {"PERFILE2", "this is perf's binary file; use `perf script -i FILE | ghcflame`"},
        {"<?xml ", markup},
        {"<svg ", markup},
        {"<!DOCTYPE ", markup},
        {"\x28\xB5\x2F\xFD", "this is zstd data; use `zstd -dc FILE | ghcflame`"},
        {"\375"
         "7zXZ",
         "this is xz data; use `xz -dc FILE | ghcflame`"},
        {"BZh91AY&SY", "this is bzip2 data; use `bzip2 -dc FILE | ghcflame`"},
        {"PK\x03\x04", "this is a zip archive; use `unzip -p FILE NAME | ghcflame`"},
        {"\177ELF", "this is a program; run it with `+RTS -P` and give the .prof file it writes"},
        {"\x89PNG", "this is a PNG image; give the profile that it was drawn from"},
        {"%PDF-", "this is a PDF document; give the profile that it was drawn from"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (slice_starts_with(head, kinds[i].signature))
            return kinds[i].advice;
    return NULL;
}

const char *foreign_line_advice(Slice line) {
    static const char heap[] =
        "this is part of a heap profile (.hp); give it with its header, as GHC wrote it";
    static const char report[] = "this is part of a GHC report; give the file as GHC wrote it";
    static const struct {
        const char *mark, *advice;
    } kinds[] = {
        {"BEGIN_SAMPLE ", heap},
        {"END_SAMPLE ", heap},
        {"Time and Allocation Profiling Report", report},
        {"COST CENTRE ", report},
        {"\"rts_arguments\":", report},
        {" FUNCTION:NAME", "this is DTrace's text; fold it first, as with inferno-collapse-dtrace"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (slice_contains(line, kinds[i].mark))
            return kinds[i].advice;
    return NULL;
}
