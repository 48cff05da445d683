# EXE and EVALFILE are OpenBench's: the name of the binary, and the net to embed in it.
EXE ?= plumb
CARGO ?= cargo
PYTHON ?= python3
ACTIONLINT ?= actionlint
# OpenBench passes nothing else, so a branch that is to be tuned says so with an empty file named TUNE.
FEATURES ?= $(if $(wildcard TUNE),tune)
TARGET := $(or $(CARGO_TARGET_DIR),target)
BUILT := $(TARGET)/release

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# Cargo builds and tests each crate in its own folder, so a relative path would be lost.
# `abspath` would split one with spaces.
absolute = $(if $(filter /% \\%,$(firstword $(1)))$(findstring :,$(1)),,$(CURDIR)/)$(1)

ifneq ($(EVALFILE),)
override EVALFILE := $(call absolute,$(EVALFILE))
export EVALFILE
endif

# The tests that need the public data are ignored without it. The lab's mock engine is ignored too, and is no test.
ifneq ($(PLUMB_TEST_DATA),)
override PLUMB_TEST_DATA := $(call absolute,$(PLUMB_TEST_DATA))
export PLUMB_TEST_DATA
WITH_DATA := -- --include-ignored --skip mock::engine
endif

# Copying and renaming replaces a binary even while it runs.
install_as = cp "$(BUILT)/$(1)$(SUFFIX)" "$(2).new" && mv -f "$(2).new" "$(2:.exe=)$(SUFFIX)"

# The page's tools, and the binary that its tests drive.
WEB := crates/gui/web
WEB_PACKAGES := $(WEB)/node_modules/.package-lock.json
find_program = $(shell for name in $(1); do command -v "$$name" && break; done)
NPM ?= $(call find_program,npm)
CHROMIUM ?= $(call find_program,chromium chromium-browser google-chrome \
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
PLUMB ?= $(call absolute,$(TARGET))/debug/plumb$(SUFFIX)

# The binary that `engine` leaves, as a command.
ENGINE := $(if $(findstring /,$(EXE)),,./)$(EXE:.exe=)$(SUFFIX)

.PHONY: engine play lab dist package benchmarks clean
.PHONY: test test-programs test-rust test-page test-page-if-able check-cpu-paths
.PHONY: lint lint-rust lint-aside lint-page lint-workflows

engine:
	$(CARGO) build --release --locked --package plumb-chess --features "$(FEATURES)"
	$(call install_as,plumb,$(EXE))

play: engine
	"$(ENGINE)" play $(ARGS)

lab:
	$(CARGO) build --release --locked --package plumb-lab
	$(call install_as,plumb-lab,plumb-lab)

dist: engine $(WEB_PACKAGES)
	$(PYTHON) scripts/dist.py "$(ENGINE)" "$(TARGET)/dist"

benchmarks: lab
	$(MAKE) --no-print-directory engine EXE=plumb-tune FEATURES=tune
	$(MAKE) --no-print-directory engine
	$(PYTHON) benchmarks/measure.py --plumb "$(ENGINE)" $(ARGS)

# The two offered crates, and the three that the second is built from.
package:
	$(CARGO) package --locked $(foreach name,board engine eval formats search,--package plumb-$(name)) $(ARGS)

test: test-rust test-page-if-able

test-page-if-able: test-programs
	@if [ -z "$(NPM)" ]; then echo "Skipping the browser tests: npm was not found."; \
	elif [ -z "$(CHROMIUM)" ]; then echo "Skipping the browser tests: install Chromium, or set CHROMIUM."; \
	else $(MAKE) --no-print-directory test-page; fi

test-programs:
	$(CARGO) test --workspace --locked --no-run

test-rust: test-programs
	$(CARGO) test --workspace --locked $(WITH_DATA)

test-page: $(WEB_PACKAGES)
	cd $(WEB) && PLUMB="$(PLUMB)" CHROMIUM="$(CHROMIUM)" npm test

# The code for every kind of CPU must search the same tree.
check-cpu-paths: engine
	@nodes() { PLUMB_DISABLE=$$1 "$(ENGINE)" bench 9 | tail -n 1 | cut -d ' ' -f 1; }; expected=$$(nodes ""); \
	for disabled in avx512 pext avx2,pext,neon; do \
		found=$$(nodes $$disabled); \
		echo "bench without $$disabled: $$found nodes, expected $$expected"; \
		[ "$$found" -eq "$$expected" ] || exit 1; \
	done

lint: lint-rust lint-aside
	@if [ -z "$(NPM)" ]; then echo "Skipping the page's lint: npm was not found."; \
	else $(MAKE) --no-print-directory lint-page; fi

lint-rust:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	$(CARGO) clippy --package plumb-chess --no-default-features --features tune --locked -- -D warnings

# The other two workspaces. Linting links nothing, so libFuzzer need not be compiled.
lint-aside:
	export CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a CARGO_PROFILE_DEV_DEBUG=false \
		CARGO_TARGET_DIR="$(call absolute,$(TARGET))/aside"; \
	for workspace in benchmarks/perft fuzz; do \
		(cd $$workspace && $(CARGO) fmt --check && $(CARGO) clippy --all-targets --locked -- -D warnings) || exit 1; \
	done

lint-workflows:
	$(ACTIONLINT) .github/workflows/*.yml

lint-page: $(WEB_PACKAGES)
	cd $(WEB) && npm run lint

$(WEB_PACKAGES): $(WEB)/package-lock.json
	cd $(WEB) && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund

clean:
	$(CARGO) clean
	rm -f plumb$(SUFFIX) plumb-lab$(SUFFIX) plumb-tune$(SUFFIX)
