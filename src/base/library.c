#include "base/library.h"

#include "base/system.h"

#include <dlfcn.h>
#include <string.h>

static const char *explain_failure(void) {
    const char *cause = dlerror();
    return cause ? cause : "it cannot be loaded";
}

const char *library_load(const char *name, int version, const char *names, void *table) {
    void *handle = system_open_library(name, version);
    if (!handle)
        return explain_failure();
    for (char *member = table; *names; names += strlen(names) + 1, member += sizeof(void *)) {
        void *address = dlsym(handle, names);
        if (!address)
            return explain_failure();
        memcpy(member, &address, sizeof address);
    }
    return NULL;
}
