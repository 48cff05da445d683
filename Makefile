# EXE and EVALFILE are OpenBench's: the name of the binary, and the net to embed in it.
EXE ?= plumb
CARGO ?= cargo
FEATURES ?=
BUILT := $(or $(CARGO_TARGET_DIR),target)/release

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# Cargo builds each crate in its own folder, so a relative path would be lost. `abspath` would split one with spaces.
ifneq ($(EVALFILE),)
override EVALFILE := $(if $(filter /% \\%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE)),,$(CURDIR)/)$(EVALFILE)
export EVALFILE
endif

# Copying and renaming replaces a binary even while it runs.
install_as = cp "$(BUILT)/$(1)$(SUFFIX)" "$(2).new" && mv -f "$(2).new" "$(2:.exe=)$(SUFFIX)"

.PHONY: engine lab test lint clean

engine:
	$(CARGO) build --release --locked --package plumb-chess --features "$(FEATURES)"
	$(call install_as,plumb,$(EXE))

lab:
	$(CARGO) build --release --locked --package plumb-lab
	$(call install_as,plumb-lab,plumb-lab)

test:
	$(CARGO) test --workspace --locked

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	$(CARGO) clippy --package plumb-chess --features tune --locked -- -D warnings

clean:
	$(CARGO) clean
	rm -f plumb$(SUFFIX) plumb-lab$(SUFFIX)
