# make        builds build/ghcflame, and installs nothing
# make demo   draws two samples
# make test   runs every test
# make lint   checks format, C and JavaScript
# The last three first install any Debian or Ubuntu packages that they lack.
# Apple ships GNU make 3.81 and BSD tools, so building and installing use nothing newer.
# packaging/packaging.mk has install, uninstall, dist and deb.

BUILD ?= build
CFLAGS ?= -O2 -g -flto=auto
JOBS := $(shell getconf _NPROCESSORS_ONLN)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers -Wno-enum-float-conversion \
	-Werror=implicit-function-declaration
include packaging/libraries.mk
# Every processor must give the same bytes, so none may fuse a multiplication with an addition.
LANGUAGE := -std=c17 $(INTERFACE) -ffp-contract=off -fsigned-char -Isrc $(FEATURES) $(LIBRARY_HEADERS)

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
ASSETS := index_css index_html picture_css viewer_css viewer_js
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(ASSETS:%=$(BUILD)/assets/%.o)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(LDLIBS) -o $@

.PHONY: all demo clean
.DELETE_ON_ERROR:
.SECONDARY: $(ASSETS:%=$(BUILD)/assets/%.c) $(ASSETS:%=$(BUILD)/assets/%.txt)
MAKEFLAGS += --no-print-directory

all: $(BUILD)/ghcflame

$(BUILD)/ghcflame: $(BUILD)/src/main.o $(OBJECTS)
	$(LINK)

# Installing an optional library rebuilds the files that ask for it.
FEATURE_STAMP := $(BUILD)/features$(subst $() ,,$(FEATURES))
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -l 'ifdef WITH_' $(SOURCES))): $(FEATURE_STAMP)
$(FEATURE_STAMP):
	@mkdir -p $(@D)
	@rm -f $(BUILD)/features* && touch $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/assets/%.o: $(BUILD)/assets/%.c
	$(COMPILE)

$(BUILD)/assets/%.c: $(BUILD)/assets/%.txt scripts/embed.sh
	sh scripts/embed.sh asset_$* < $< > $@

$(BUILD)/assets/index_css.txt: assets/index.css
$(BUILD)/assets/picture_css.txt: assets/picture.css
$(BUILD)/assets/viewer_css.txt: assets/viewer/viewer.css
$(BUILD)/assets/%_css.txt:
	@mkdir -p $(@D)
	sed -e 's/^ *//' -e '/^\/\*.*\*\/$$/d' -e '/^$$/d' $^ > $@

$(BUILD)/assets/index_html.txt: assets/index.html
	@mkdir -p $(@D)
	cp $< $@

$(BUILD)/assets/viewer_js.txt: assets/join-viewer.sh assets/squeeze.awk $(wildcard assets/viewer/*.js assets/viewer/*/*.js)
	@mkdir -p $(@D)
	sh assets/join-viewer.sh > $@

demo:
	@sh scripts/packages.sh build
	@$(MAKE) -s -j$(JOBS) all
	$(BUILD)/ghcflame samples/logstats.prof --source-root samples/logstats --embed-source -o $(BUILD)/demo.svg
	$(BUILD)/ghcflame samples/leak/info-tables.eventlog --source-root samples/leak --embed-source \
		-o $(BUILD)/demo-leak.svg
	@echo "Open $(BUILD)/demo.svg and $(BUILD)/demo-leak.svg in a browser."

clean:
	rm -rf $(BUILD)

include packaging/packaging.mk
include tests/tests.mk

-include $(OBJECTS:.o=.d) $(BUILD)/src/main.d
