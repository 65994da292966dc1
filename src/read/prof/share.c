#include "read/prof/share.h"

/* Percentages are printed in tenths, so rounding moves them by up to one twentieth of a point. */
enum { TWENTIETHS = 2000 };

/* floor((total * twentieths + rounding) / TWENTIETHS), without a slow 128-bit division. */
static inline uint64_t portion(uint64_t total, uint64_t twentieths, uint64_t rounding) {
    return total / TWENTIETHS * twentieths +
           (total % TWENTIETHS * twentieths + rounding) / TWENTIETHS;
}

Bounds bounds_of_percent(Tenths printed, uint64_t total) {
    uint64_t middle = 2 * (uint64_t)printed;
    return (Bounds){printed ? portion(total, middle - 1, TWENTIETHS - 1) : 0,
                    smaller(portion(total, middle + 1, 0), total)};
}

Share share_of_percent(Tenths printed, uint64_t total, Bounds bounds) {
    uint64_t nearest = portion(total, 2 * (uint64_t)printed, TWENTIETHS / 2);
    return (Share){larger(bounds.low, smaller(nearest, bounds.high)), bounds};
}

static uint64_t room_of(const Share *share, bool raising) {
    if (raising)
        return share->bounds.high > share->amount ? share->bounds.high - share->amount : 0;
    return share->amount > share->bounds.low ? share->amount - share->bounds.low : 0;
}

static uint64_t spread(Share *shares, size_t count, uint64_t change, bool raising) {
    Wide room = 0;
    for (size_t i = 0; change && i < count; i++)
        room += room_of(&shares[i], raising);
    for (size_t i = 0; change && room && i < count; i++) {
        uint64_t own_room = room_of(&shares[i], raising);
        uint64_t step =
            change >= room ? own_room : (uint64_t)(((Wide)change * own_room + room / 2) / room);
        shares[i].amount = raising ? shares[i].amount + step : shares[i].amount - step;
        change -= step;
        room -= own_room;
    }
    return change;
}

uint64_t shares_raise(Share *shares, size_t count, uint64_t change) {
    return spread(shares, count, change, true);
}

uint64_t shares_lower(Share *shares, size_t count, uint64_t change) {
    return spread(shares, count, change, false);
}
