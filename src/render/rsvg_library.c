#include "render/rsvg_library.h"

#ifdef WITH_LIBRSVG
#include "base/system.h"

#include <dlfcn.h>

static bool explain_absence(Log *log) {
    return LOG_ERROR(log, NOWHERE,
                     "PNG and PDF need librsvg 2.52 or later: install the package librsvg2-2 "
                     "(Debian, Ubuntu), librsvg2 (Fedora) or librsvg (Homebrew), or write SVG (%s)",
                     dlerror());
}

bool rsvg_library_load(RsvgLibrary *library, Log *log) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define DESCRIBE(name) {#name, offsetof(RsvgLibrary, name)},
        RSVG_FUNCTIONS(DESCRIBE)
#undef DESCRIBE
    };
    /* dlsym also searches what librsvg depends on, which is where cairo and GLib are found. */
    void *handle = system_open_library("rsvg-2", 2);
    if (!handle)
        return explain_absence(log);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *address = dlsym(handle, functions[i].name);
        if (!address)
            return explain_absence(log);
        memcpy((char *)library + functions[i].offset, &address, sizeof address);
    }
    return true;
}
#endif
