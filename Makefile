# The front door. CMake does the work; see CMakePresets.json.

PREFIX ?= /usr/local

.PHONY: all demo test test-windows sanitize lint generate install soak clean

all: build/build.ninja
	cmake --build build

build/build.ninja:
	scripts/setup build
	cmake --preset default

demo:
	scripts/setup build sdk
	$(MAKE) all
	scripts/demo

test:
	scripts/setup build sdk test
	$(MAKE) all
	ctest --test-dir build --label-regex unit --output-on-failure --parallel 2
	ctest --test-dir build --label-regex runtime --verbose

test-windows:
	scripts/setup sdk windows
	cmake --preset windows
	cmake --build build/windows
	scripts/test-windows

sanitize:
	cmake --preset sanitize
	cmake --build build/sanitize --target unit_tests
	ctest --test-dir build/sanitize --label-regex unit --output-on-failure --parallel 2

lint: all
	scripts/setup sdk test lint
	scripts/lint

generate:
	python3 -m spec.generator

install: all
	cmake --install build --prefix "$(PREFIX)"

soak: all
	scripts/pytest -m soak

bench-%: all
	PYTHONPATH=tests/runtime python3 bench/$*.py $(ARGS)

clean:
	rm -rf build
