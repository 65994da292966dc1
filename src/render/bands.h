/* The bands of an overview, and their colours. A stack belongs to the band of its last frame. */
#pragma once

#include "render/palette.h"
#include "view/series.h"

typedef struct {
    Slice name;
    Color color;
    FrameId frame; /* its one function, or FRAME_NONE */
    bool is_faint; /* idle time, which is not to draw the eye */
} Band;

typedef struct {
    ARRAY(Band) list;  /* from the bottom up */
    uint8_t *of_frame; /* an index into the list */
    /* Each band is a function, but for the first, which is all the rest. Frames then take their
     * bands' colours in place of the palette's, and a key beside the overview names them. */
    bool are_functions;
} Bands;

/* For the strip of the subject's own metric. A heap, runs and the like are told apart by function,
 * and other flows by the palette's legend. With `keeps_colors`, a function's band takes the colour
 * that the palette gives it. */
Bands bands_of_subject(const Subject *subject, const Palette *palette, bool keeps_colors);

/* For the small strips beneath it. */
enum { COMPANION_PROGRAM, COMPANION_COLLECTOR, COMPANION_IDLE };
Bands bands_of_companions(const Frames *frames);

void bands_free(Bands *bands);

static inline Banding bands_banding(const Bands *bands) {
    return (Banding){bands->of_frame, bands->list.count};
}
