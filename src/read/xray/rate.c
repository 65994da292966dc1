#include "read/xray/rate.h"

#include "base/sort.h"
#include "read/xray/calls.h"

enum { FEWEST_STAMPS = 3 };

/* 0 if no clock has it. */
static uint64_t rate_between(XrayStamp first, XrayStamp last) {
    if (last.microseconds <= first.microseconds)
        return 0;
    Wide rate =
        (Wide)(last.ticks - first.ticks) * 1000000 / (last.microseconds - first.microseconds);
    return rate >= XRAY_SLOWEST_CLOCK && rate <= XRAY_FASTEST_CLOCK ? (uint64_t)rate : 0;
}

/* A thread can be put aside between its two readings, so the outer quarters are ignored. */
uint64_t xray_true_rate(const XrayStamp *stamps, size_t count, uint64_t stated) {
    if (count < FEWEST_STAMPS)
        return stated;
    size_t pairs = count - count / 2;
    Keyed *rates = NEW_ARRAY(Keyed, pairs);
    for (size_t i = 0; i < pairs; i++)
        rates[i] = (Keyed){rate_between(stamps[i], stamps[i + count / 2])};
    sort_keyed(rates, pairs);
    uint64_t low = rates[pairs / 4].key;
    uint64_t middle = rates[pairs / 2].key;
    uint64_t high = rates[pairs - 1 - pairs / 4].key;
    free(rates);
    bool agree = low && high - low <= low / 100;
    bool is_other = high < stated - stated / 50 || low > stated + stated / 50;
    return agree && is_other ? middle : stated;
}
