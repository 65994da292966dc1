# Finds the libraries. Three are optional and used if they are there; WITH_LIBELF=no,
# WITH_DEMANGLER=no or WITH_LIBRSVG=no leaves one out.

SYSTEM := $(shell uname -s)
PKG_CONFIG ?= pkg-config
ask = $(shell $(PKG_CONFIG) --silence-errors $(1) 2>/dev/null)

# The C library declares only POSIX, and src/base/system.c alone asks for more. macOS would hide
# parts of POSIX too, such as O_NOFOLLOW.
ifeq ($(SYSTEM),Darwin)
INTERFACE := -D_DARWIN_C_SOURCE
SYSTEM_LIBRARIES := -liconv
DEMANGLER := -lc++abi
else
INTERFACE := -D_XOPEN_SOURCE=700
SYSTEM_LIBRARIES := -ldl
DEMANGLER := $(if $(wildcard $(shell $(CC) -print-file-name=libsupc++.a)),-lsupc++)
endif

WITH_LIBELF ?= $(if $(call ask,--modversion libelf),yes)
WITH_DEMANGLER ?= $(if $(DEMANGLER),yes)
WITH_LIBRSVG ?= $(if $(call ask,--modversion 'librsvg-2.0 >= 2.52'),yes)
FEATURES := $(strip $(foreach name,LIBELF DEMANGLER LIBRSVG,$(if $(filter yes,$(WITH_$(name))),-DWITH_$(name))))
with = $(if $(filter -DWITH_$(1),$(FEATURES)),$(2))

# Homebrew keeps its files where only pkg-config looks. xxHash is all in its header, and librsvg and
# libelf are loaded when they are needed, so those are not linked.
LIBRARY_HEADERS := $(patsubst -I%,-isystem %,\
	$(call ask,--cflags-only-I libpcre2-8 libxxhash $(call with,LIBELF,libelf) $(call with,LIBRSVG,librsvg-2.0)))
LIBRARIES := $(call ask,--libs-only-L libpcre2-8) -lpcre2-8 -lz \
	$(call with,DEMANGLER,$(DEMANGLER)) $(SYSTEM_LIBRARIES) -pthread
