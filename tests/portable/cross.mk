# Builds FOLDER/TARGET/ghcflame for each target, with the project's own Makefile and Zig's C
# compiler, which carries the headers and libraries of musl and macOS. A warning is an error.

ZIG_VERSION := 0.17.1
TARGETS := $(sort $(shell uname -m)-linux-musl aarch64-linux-musl) aarch64-macos

ZIG := $(FOLDER)/zig/ziglang/zig
export ZIG_GLOBAL_CACHE_DIR := $(FOLDER)/cache
export ZIG_LOCAL_CACHE_DIR := $(FOLDER)/cache

ZLIB_FILES := adler32 crc32 inffast inflate inftrees zutil
PCRE2_PROGRAMS := dftables fuzzsupport jit_test printint jit_match jit_misc ucptables
PCRE2_FILES = $(filter-out $(PCRE2_PROGRAMS:%=\%/pcre2_%.c),$(wildcard $(FOLDER)/pcre2/src/pcre2_*.c))
PCRE2_SETTINGS := -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_PCRE2_8 -DSUPPORT_UNICODE
LIBRARY = $(ZIG) build-lib -target $* -O ReleaseSmall -lc -femit-bin=$@

.PHONY: all $(TARGETS)
.DELETE_ON_ERROR:
.SECONDARY:

all: $(TARGETS)

# Optimising takes half as long again, so only the other processor gets it.
LEVEL := -O0 -fno-sanitize=undefined
aarch64-linux-musl: LEVEL := -O1

# Zig has no iconv for macOS, so a list of the functions' names stands in for the library.
aarch64-macos: SETTINGS := SYSTEM=Darwin LDLIBS=-Ltests/portable

$(TARGETS): %: $(FOLDER)/%/libz.a $(FOLDER)/%/libpcre2-8.a $(FOLDER)/include
	$(MAKE) BUILD=$(FOLDER)/$* CC='$(ZIG) cc -target $*' CFLAGS='$(LEVEL) -g0 -Werror' PKG_CONFIG=false \
		CPPFLAGS='-isystem $(FOLDER)/include' LDFLAGS=-L$(FOLDER)/$* WITH_DEMANGLER=no $(SETTINGS) \
		$(FOLDER)/$*/ghcflame

$(ZIG):
	python3 -m venv $(FOLDER)/venv
	$(FOLDER)/venv/bin/pip -q --disable-pip-version-check install --no-compile \
		--target $(FOLDER)/zig ziglang==$(ZIG_VERSION)

$(FOLDER)/include:
	sh tests/portable/fetch_source.sh zlib $(FOLDER)/zlib
	sh tests/portable/fetch_source.sh pcre2 $(FOLDER)/pcre2
	cd $(FOLDER)/pcre2/src && cp config.h.generic config.h && cp pcre2.h.generic pcre2.h && \
		cp pcre2_chartables.c.dist pcre2_chartables.c
	mkdir $@
	cp $(FOLDER)/zlib/zlib.h $(FOLDER)/zlib/zconf.h $(FOLDER)/pcre2/src/pcre2.h /usr/include/xxhash.h $@

# zlib 1.2 takes TARGET_OS_MAC for the Mac OS of the last century.
$(FOLDER)/%/libz.a: $(ZIG) $(FOLDER)/include
	mkdir -p $(@D)
	$(LIBRARY) -cflags -fno-define-target-os-macros -- $(ZLIB_FILES:%=$(FOLDER)/zlib/%.c)

$(FOLDER)/%/libpcre2-8.a: $(ZIG) $(FOLDER)/include
	mkdir -p $(@D)
	$(LIBRARY) $(PCRE2_SETTINGS) $(PCRE2_FILES)
