#include "read/foreign.h"

const char *foreign_file_advice(Slice head) {
    static const char utf16[] = "this is UTF-16 text; convert it with `iconv -f UTF-16 -t UTF-8`";
    static const char markup[] = "this is an SVG picture or other markup; give the profile that "
                                 "it was drawn from";
    static const struct {
        const char *signature, *advice;
    } kinds[] = {
        {"PERFILE2", "this is perf's binary file; use `perf script -i FILE | ghcflame`"},
        {"JOB \"", "this is a heap profile (.hp), which has no whole stacks; record an eventlog "
                   "with `+RTS -hc -l` and draw it with --live"},
        {"<?xml ", markup},
        {"<svg ", markup},
        {"<!DOCTYPE ", markup},
        {"\xFF\xFE", utf16},
        {"\xFE\xFF", utf16},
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
