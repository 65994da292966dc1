# Tests and linters. The C tests and the program they run are built with sanitizers, in a build
# folder of their own.

SANITIZED := $(BUILD)/sanitized
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
TEST_LANGUAGE := -Itests -D_GNU_SOURCE
TEST_SOURCES := $(wildcard tests/support/*.c tests/unit/*.c tests/cli/*.c) tests/fuzz/exercise.c
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
C_FILES = $(shell find src packaging tests samples -name '*.[ch]' -not -path '*/node_modules/*')
NODE_MODULES := tests/browser/node_modules/.package-lock.json

.PHONY: test test-c test-browser test-engines test-portable lint lint-c lint-js format fuzz bench

test:
	@sh scripts/packages.sh build test
	@$(MAKE) -s test-c test-browser test-install

# ONLY='folded/*' runs one suite.
test-c:
	@$(MAKE) -s -j$(JOBS) BUILD=$(SANITIZED) CFLAGS='$(SANITIZE)' $(SANITIZED)/ghcflame $(SANITIZED)/run-tests
	GHCFLAME=$(abspath $(SANITIZED)/ghcflame) SAMPLES=$(abspath samples) \
		$(SANITIZED)/run-tests --timeout 300 $(if $(ONLY),--filter '$(ONLY)')

test-browser: $(NODE_MODULES)
	@$(MAKE) -s -j$(JOBS) all
	cd tests/browser && GHCFLAME=$(abspath $(BUILD)/ghcflame) npm test

test-engines:
	@sh scripts/packages.sh build engines
	@$(MAKE) -s -j$(JOBS) all $(NODE_MODULES)
	GHCFLAME=$(abspath $(BUILD)/ghcflame) SCREENSHOTS=$(BUILD)/engines \
		node --test tests/browser/engines/engines.test.js

test-portable:
	@sh scripts/packages.sh build portable
	@$(MAKE) -s -j$(JOBS) all
	@$(MAKE) -s -j$(JOBS) -f tests/portable/cross.mk FOLDER=$(abspath $(BUILD)/portable)
	MAKE='$(MAKE)' sh tests/portable/portable_test.sh $(abspath $(BUILD))

$(NODE_MODULES): tests/browser/package-lock.json
	cd tests/browser && npm ci --no-audit --no-fund

$(BUILD)/tests/%.o: LANGUAGE += $(TEST_LANGUAGE)
$(BUILD)/run-tests: LIBRARIES += -lcriterion
$(BUILD)/run-tests: $(TEST_OBJECTS) $(OBJECTS)
	$(LINK)

FUZZED := $(BUILD)/fuzzed
FUZZ_SECONDS ?= 600
FUZZ_FORMATS ?= prof json folded diff eventlog hp perf xray xray-stacks timings ticky detect

fuzz:
	@sh scripts/packages.sh build test
	@$(MAKE) -s -j$(JOBS) all $(BUILD)/generate
	@$(MAKE) -s -j$(JOBS) BUILD=$(FUZZED) CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZED)/fuzz
	sh tests/fuzz/fuzz.sh $(FUZZED) $(FUZZ_SECONDS) $(FUZZ_FORMATS)

$(BUILD)/fuzz: LDFLAGS += -fsanitize=fuzzer
$(BUILD)/fuzz: $(BUILD)/tests/fuzz/target.o $(BUILD)/tests/fuzz/exercise.o $(OBJECTS)
	$(LINK)

# SECTIONS='reports viewer' runs only those of tests/bench/bench.sh.
bench: $(NODE_MODULES)
	@$(MAKE) -s -j$(JOBS) all $(BUILD)/generate $(BUILD)/race
	@sh tests/bench/bench.sh $(BUILD) $(SECTIONS)

BENCH_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c))
$(BUILD)/generate: $(filter-out %/race.o,$(BENCH_OBJECTS)) $(OBJECTS)
	$(LINK)

$(BUILD)/race: $(BUILD)/tests/bench/race.o $(OBJECTS)
	$(LINK)

lint:
	@sh scripts/packages.sh build test lint
	@$(MAKE) -s lint-c lint-js

# TIDY=FILE... checks only those with clang-tidy, which is slow.
TIDY ?= $(filter %.c,$(C_FILES))
lint-c:
	@sh scripts/check-includes.sh
	@clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(TIDY) | xargs -P $(JOBS) -I FILE \
		clang-tidy --quiet FILE -- $(LANGUAGE) $(TEST_LANGUAGE) $(WARNINGS) -fno-caret-diagnostics

lint-js: $(NODE_MODULES)
	cd tests/browser && npm run lint

format:
	@clang-format -i $(C_FILES)

-include $(wildcard $(BUILD)/tests/*/*.d)
