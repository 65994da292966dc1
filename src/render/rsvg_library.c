#include "render/rsvg_library.h"

#ifdef WITH_LIBRSVG
bool rsvg_library_load(RsvgLibrary *library, Log *log) {
    /* cairo and GLib are found among what librsvg depends on. */
    const char *fault = library_load("rsvg-2", 2, RSVG_FUNCTIONS(LIBRARY_NAME), library);
    return !fault ||
           LOG_ERROR(log, NOWHERE,
                     "PNG and PDF need librsvg 2.52 or later: install the package librsvg2-2 "
                     "(Debian, Ubuntu), librsvg2 (Fedora) or librsvg (Homebrew), or write SVG (%s)",
                     fault);
}
#endif
