/* Why a thread waits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    REASON_NONE, /* it is running, or ready to */
    REASON_MVAR,
    REASON_LOCK, /* an MVar that a thread in the same span gave up */
    REASON_STM,
    REASON_BLACK_HOLE,
    REASON_THROW,
    REASON_DELAY,
    REASON_IO,
    REASON_TIMER_MANAGER, /* under -threaded, these two stand for the two above */
    REASON_IO_MANAGER,
    REASON_FOREIGN,
    REASON_OTHER,
    REASON_COUNT,
} Reason;

typedef struct {
    const char *label;  /* of its frame */
    const char *phrase; /* follows "waited" */
    bool is_contention; /* another Haskell thread is the cause */
} ReasonText;

extern const ReasonText reason_texts[REASON_COUNT];

enum { STATUS_FINISHED = 5 };

/* From the status that the thread stopped with. */
Reason reason_of_status(uint16_t status);
