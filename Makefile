# A thin front for meson. Each target first installs the Debian packages that it lacks.
PREFIX ?= /usr/local

.PHONY: all run test test-all lint bench install web demo clean

all:
	@tools/need build
	@test -f build/build.ninja || meson setup build
	@ninja -C build molten

run: all
	@tools/show-off build/molten

test: all
	@tools/need test
	meson test -C build --no-suite slow --print-errorlogs

test-all: test
	tools/slow-tests

lint: all
	@tools/need test lint
	tools/lint

bench: all
	@tools/need test bench
	@ninja -C build bench/nine_pass
	bench/run

install: all
	meson configure build --prefix '$(PREFIX)'
	meson install -C build --destdir '$(DESTDIR)'

web demo:
	@$(MAKE) -C web $@

clean:
	rm -rf build
