# EXE and EVALFILE are OpenBench's: the name of the binary, and the net to embed in it.
EXE ?= plumb
CARGO ?= cargo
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

.PHONY: engine play lab test test-programs test-rust test-page test-page-if-able lint lint-rust lint-page clean

engine:
	$(CARGO) build --release --locked --package plumb-chess --features "$(FEATURES)"
	$(call install_as,plumb,$(EXE))

play: engine
	"$(if $(findstring /,$(EXE)),,./)$(EXE)" play $(ARGS)

lab:
	$(CARGO) build --release --locked --package plumb-lab
	$(call install_as,plumb-lab,plumb-lab)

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

lint: lint-rust
	@if [ -z "$(NPM)" ]; then echo "Skipping the page's lint: npm was not found."; \
	else $(MAKE) --no-print-directory lint-page; fi

lint-rust:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	$(CARGO) clippy --package plumb-chess --no-default-features --features tune --locked -- -D warnings

lint-page: $(WEB_PACKAGES)
	cd $(WEB) && npm run lint

$(WEB_PACKAGES): $(WEB)/package-lock.json
	cd $(WEB) && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund

clean:
	$(CARGO) clean
	rm -f plumb$(SUFFIX) plumb-lab$(SUFFIX)
