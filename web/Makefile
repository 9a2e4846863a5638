# The npm package, its demo page and their tests. Everything that is built goes under ../build.
ROOT := $(abspath ..)
WASM := $(ROOT)/build/wasm
OUT := $(ROOT)/build/web
PACKAGE := $(OUT)/package
PROJECT := $(OUT)/project
BIN := node_modules/.bin
TOOLS := node_modules/.package-lock.json
PORT ?= 8000

# In folder $1, with options $2. Debian's emscripten finds its own modules only through NODE_PATH.
define emscripten_build
@../tools/need web
@test -f '$1/build.ninja' || NODE_PATH=/usr/share/nodejs meson setup '$1' .. --cross-file wasm/emscripten.ini $2
@NODE_PATH=/usr/share/nodejs ninja -C '$1'
endef

.PHONY: web engine site demo project test lint bench

web: engine $(TOOLS)
	@rm -rf '$(PACKAGE)' '$(OUT)'/*.tgz
	$(BIN)/esbuild src/index.ts --bundle --format=esm --target=es2022 --minify --log-level=warning --tsconfig-raw={} \
		--alias:'#engine=$(WASM)/web/engine.js' --outfile='$(PACKAGE)/molten.js'
	$(BIN)/tsc --declaration --emitDeclarationOnly --outDir '$(OUT)/types'
	@mkdir '$(PACKAGE)/types'
	@cp $(foreach name,index element types,'$(OUT)/types/src/$(name).d.ts') src/react.d.ts '$(PACKAGE)/types'
	@install -m 644 '$(WASM)/web/engine.wasm' '$(PACKAGE)/molten.wasm'
	@cp package.json ../LICENSE '$(PACKAGE)'
	@cp ../docs/web.md '$(PACKAGE)/README.md'
	@cd '$(PACKAGE)' && npm pkg delete devDependencies && echo "$(OUT)/$$(npm pack --silent --pack-destination ..)"

engine:
	$(call emscripten_build,$(WASM))

$(TOOLS): package-lock.json
	npm ci --loglevel=error

site: web
	@rm -rf '$(OUT)/demo'
	$(BIN)/esbuild demo/demo.ts --bundle --format=esm --log-level=warning --tsconfig-raw={} \
		--alias:molten-lava=./molten.js --external:./molten.js --outdir='$(OUT)/demo'
	@cp demo/index.html demo/demo.css demo/icon.svg '$(PACKAGE)'/molten.js '$(PACKAGE)'/molten.wasm '$(OUT)/demo'

demo: site
	python3 -u -m http.server --bind 127.0.0.1 --directory '$(OUT)/demo' '$(PORT)'

# Somebody else's project, with the tarball installed in it.
project: web
	@rm -rf '$(PROJECT)'
	@cp -R tests/project '$(PROJECT)'
	cd '$(PROJECT)' && npm ci --loglevel=error && npm install --loglevel=error --no-save ../molten-lava-*.tgz

test: project site
	@../tools/need browser
	node --test --test-concurrency=1 --test-reporter=spec tests/*.test.js

lint: $(TOOLS)
	$(call emscripten_build,$(WASM)-strict,-Dwerror=true)
	$(BIN)/prettier --check .
	$(BIN)/tsc --noEmit
	$(BIN)/tsc --project tests
	$(BIN)/eslint --max-warnings 0

bench:
	@$(MAKE) web >&2
	@../tools/need browser
	@node bench/bench.js $(SCENES)
