#include "read/activity/reasons.h"

#include "base/slice.h"

const ReasonText reason_texts[REASON_COUNT] = {
    [REASON_MVAR] = {"MVar", "on an MVar", true},
    [REASON_LOCK] = {"MVar", "for a lock (MVar)", true},
    [REASON_STM] = {"STM", "in STM", true},
    [REASON_BLACK_HOLE] = {"black hole", "for another thread's thunk", true},
    [REASON_THROW] = {"throwTo", "in throwTo", true},
    [REASON_DELAY] = {"delay", "in a delay"},
    [REASON_IO] = {"I/O", "for I/O"},
    [REASON_TIMER_MANAGER] = {"delay (MVar)", "in a delay"},
    [REASON_IO_MANAGER] = {"I/O (MVar)", "for I/O"},
    [REASON_FOREIGN] = {"foreign call", "in a foreign call"},
    [REASON_OTHER] = {"(other reason)", "for other reasons"},
};

Reason reason_of_status(uint16_t status) {
    /* Those left out are a full heap or stack, a yield, the end and a move to another capability.
     */
    static const uint8_t reasons[] = {
        [4] = REASON_OTHER,    [6] = REASON_FOREIGN, [7] = REASON_MVAR,   [8] = REASON_BLACK_HOLE,
        [9] = REASON_IO,       [10] = REASON_IO,     [11] = REASON_DELAY, [12] = REASON_STM,
        [13] = REASON_IO,      [14] = REASON_OTHER,  [15] = REASON_OTHER, [16] = REASON_FOREIGN,
        [17] = REASON_FOREIGN, [18] = REASON_THROW,  [20] = REASON_MVAR,  [21] = REASON_IO,
    };
    return status < COUNT_OF(reasons) ? reasons[status] : REASON_OTHER;
}
