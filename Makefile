# A thin front for meson. Each target first installs the Debian packages that it lacks.
PREFIX ?= /usr/local

.PHONY: all run testable test test-all lint bench docs install deb web demo clean

all:
	@tools/need build
	@test -f build/build.ninja || meson setup build
	@ninja -C build molten

run: all
	@tools/show-off build/molten

# Meson must look again, to find what has just been installed.
testable: all
	@tools/need test
	@meson setup --reconfigure build >/dev/null

test: testable
	meson test -C build --no-suite slow --print-errorlogs

test-all: test lint
	tools/slow-tests

lint: all
	@tools/need test lint
	tools/lint

bench: testable
	@tools/need bench
	@ninja -C build bench/nine_pass
	python3 bench/table.py

docs: all
	@ninja -C build tests/settings.md
	cp build/tests/settings.md docs

install: all
	meson configure build --prefix '$(PREFIX)'
	@ninja -C build product
	meson install -C build --no-rebuild --destdir '$(DESTDIR)'

deb:
	@tools/need build debian
	tools/build-deb

web demo:
	@$(MAKE) -C web $@

clean:
	rm -rf build
