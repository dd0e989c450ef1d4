# The commands for users and developers. CMake does the work; see CMakePresets.json.

PREFIX ?= /usr/local
# Of the shells, only bash expands the tilde in PREFIX=~/.local.
install_prefix = $(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))

# Older ThreadSanitizers cannot cope with all of the kernel's address randomisation.
FIXED_LAYOUT = $(shell setarch -R true 2>/dev/null && echo setarch -R)

.PHONY: all demo check test test-matrix test-unit test-windows sanitize lint generate install soak fuzz bench clean
.PHONY: soak-endurance soak-service soak-faults soak-rest soak-build
.PHONY: build-windows build-sanitize test-net11 test-arm64 test-libcs cross package test-packages

all: build/build.ninja
	cmake --build build

build/build.ninja:
	scripts/setup build
	cmake --preset default

demo:
	scripts/setup build sdk
	$(MAKE) all
	scripts/demo

# The unit tests, and on one runtime each other test that is not marked `slow`.
check: test-unit
	scripts/pytest --numprocesses=2 --quiet -m 'not (soak or slow or variant)'

# Also the slow tests, and the other runtimes and clocks for the tests that depend on them.
test: test-unit
	ctest --test-dir build --label-regex runtime --verbose

# Every test on every runtime, with every clock.
test-matrix:
	CAMEO_TEST_RUNTIMES="6 8 9 10" $(MAKE) test

test-unit:
	scripts/setup build sdk test
	$(MAKE) all
	ctest --test-dir build --label-regex unit --output-on-failure --parallel 2

test-windows: build-windows
	scripts/test-windows

build-windows:
	scripts/setup sdk windows
	cmake --preset windows
	cmake --build build/windows

# All the runtime tests, or those that TESTS names.
test-net11:
	scripts/setup build sdk test net11
	$(MAKE) all
	CAMEO_TEST_RUNTIMES=11 scripts/pytest --numprocesses=2 -k net11 $(TESTS)

test-arm64:
	scripts/setup build sdk test cross arm64
	scripts/test-port arm64

test-libcs:
	scripts/setup build sdk test cross libcs
	$(MAKE) all
	scripts/test-port linux-musl-x64
	scripts/test-port linux-x64

cross:
	scripts/setup build cross
	scripts/cross

package:
	scripts/setup build sdk cross mingw
	scripts/package
	scripts/package-windows

test-packages: package
	scripts/setup test arm64 libcs
	for preset in arm64 linux-musl-x64 linux-x64; do \
	    cmake --build build/$$preset --target dotnet || exit; done
	scripts/pytest tests/runtime/packages/check_packages.py

sanitize: build-sanitize
	ctest --test-dir build/sanitize --label-regex unit --output-on-failure --parallel 2
	$(FIXED_LAYOUT) ctest --test-dir build/races --label-regex threaded --output-on-failure --parallel 2

build-sanitize:
	cmake --preset sanitize
	cmake --build build/sanitize --target unit_tests
	cmake --preset races
	cmake --build build/races --target threaded_tests

lint: all
	scripts/setup sdk test lint
	scripts/lint

generate:
	python3 -m spec.generator

install: all
	cmake --install build --prefix "$(install_prefix)"

soak:
	$(MAKE) --keep-going soak-endurance soak-service soak-faults soak-rest

# The first two last MINUTES, by default 30. DOTNET, by default 10, is the runtime of the first three.
soak-endurance: soak-build
	scripts/pytest -m soak tests/runtime/soak/test_endurance.py -k threads

soak-service: soak-build
	scripts/pytest -m soak tests/runtime/soak/test_endurance.py -k service

soak-faults: soak-build
	scripts/pytest -m soak tests/runtime/soak/test_fault_injection.py

soak-rest: soak-build
	scripts/pytest -m soak --ignore=tests/runtime/soak

soak-build:
	scripts/setup build sdk test
	$(MAKE) all
	cmake --build build --target fault_injection

# ARGS="--seconds 60 il pdb" chooses the time and the targets.
fuzz: all
	scripts/setup sdk fuzz
	PYTHONPATH=tests/runtime python3 tests/fuzz/run.py $(ARGS)

# One after another, since each needs the machine to itself.
bench:
	for name in split steady service launch attach heap stacks nativemem counters kit; do $(MAKE) bench-$$name || exit; done

bench-%: all
	scripts/setup sdk bench
	PYTHONPATH=tests/runtime python3 bench/$*.py $(ARGS)

clean:
	rm -rf build
