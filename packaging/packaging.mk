# make install     copies the program, its manual and its completions under DESTDIR and PREFIX
# make uninstall   removes them
# make dist        packs the latest commit as a source tarball
# make deb         builds a Debian package

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/ghcflame
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d

VERSION = $(shell sed -n 's/.*GHCFLAME_VERSION "\(.*\)"/\1/p' src/cli/options.h)
TARBALL = $(BUILD)/ghcflame-$(VERSION).tar.gz
DEB = $(BUILD)/ghcflame_$(VERSION)_$(shell dpkg --print-architecture).deb
DOCS = $(wildcard README.md CHANGELOG.md LICENSE docs/*.md docs/img/*)
DESCRIPTIONS := $(addprefix $(BUILD)/ghcflame.,man bash zsh fish)

.PHONY: install uninstall dist deb test-install

# What `sudo make install` builds lies directly in BUILD, where `make clean` can still remove it.
$(BUILD)/describe: $(wildcard packaging/describe/*.[ch]) $(OBJECTS)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter-out %.h,$^) \
		$(LIBRARIES) $(LDLIBS) -o $@

$(DESCRIPTIONS): $(BUILD)/ghcflame.%: $(BUILD)/describe
	rm -f $@ && $< $* > $@

# $(call put,MODE,FILE,PATH). BSD's install has no -D.
put = (umask 022 && mkdir -p "$$(dirname "$(DESTDIR)$(3)")") && \
	install -m $(1) $(2) "$(DESTDIR)$(3)"

install: all $(DESCRIPTIONS)
	rm -f $(BUILD)/ghcflame.1
	sed -e 's|@VERSION@|$(VERSION)|' -e 's|@DOCDIR@|$(DOCDIR)|' -e '/@OPTIONS@/r $(BUILD)/ghcflame.man' \
		-e '/@OPTIONS@/d' packaging/ghcflame.1.in > $(BUILD)/ghcflame.1
	$(call put,755,$(BUILD)/ghcflame,$(BINDIR)/ghcflame)
	$(call put,644,$(BUILD)/ghcflame.1,$(MANDIR)/man1/ghcflame.1)
	$(call put,644,$(BUILD)/ghcflame.bash,$(BASHDIR)/ghcflame)
	$(call put,644,$(BUILD)/ghcflame.zsh,$(ZSHDIR)/_ghcflame)
	$(call put,644,$(BUILD)/ghcflame.fish,$(FISHDIR)/ghcflame.fish)
	for doc in $(DOCS); do $(call put,644,$$doc,$(DOCDIR)/$$doc) || exit; done

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/ghcflame" "$(DESTDIR)$(MANDIR)/man1/ghcflame.1" \
		"$(DESTDIR)$(BASHDIR)/ghcflame" "$(DESTDIR)$(ZSHDIR)/_ghcflame" \
		"$(DESTDIR)$(FISHDIR)/ghcflame.fish" $(DOCS:%="$(DESTDIR)$(DOCDIR)/%")
	rmdir "$(DESTDIR)$(DOCDIR)/docs/img" "$(DESTDIR)$(DOCDIR)/docs" "$(DESTDIR)$(DOCDIR)" \
		2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=ghcflame-$(VERSION)/ -o $(TARBALL) HEAD

# Debian's zsh looks in a folder of its own.
deb:
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s -j$(JOBS) install DESTDIR=$(BUILD)/deb PREFIX=/usr \
		ZSHDIR=/usr/share/zsh/vendor-completions
	sh packaging/deb.sh $(BUILD)/deb $(VERSION) $(DEB)

test-install: deb
	sh tests/install/advice_test.sh
	MAKE='$(MAKE)' sh tests/install/install_test.sh "$(abspath $(DEB))" $(VERSION)
