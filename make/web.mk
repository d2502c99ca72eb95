# The browser table. Only its checks need Node.js (ESLint, Prettier, tsc, axe-core) and browsers.
NODE_TOOLS := node_modules/.package-lock.json

.PHONY: serve page-types lint-web browser bench-web

serve: $(INSTALLED)
	@$(BIN)/cardtable serve $(ARGS)

page-types: $(INSTALLED)
	$(BIN)/python -m tests.web.page_types

lint: lint-web
test: browser
bench: bench-web

lint-web: $(NODE_TOOLS)
	node_modules/.bin/eslint src/cardtable/web/static/js tests/web/browser
	node_modules/.bin/prettier --check src/cardtable/web/static tests/web/browser
	node_modules/.bin/tsc

browser: $(DEV) $(NODE_TOOLS)
	@$(BIN)/python -m tests.web.tools chromium firefox nginx openssl \
		$(if $(filter Linux,$(shell uname)),webkit xvfb ip)

bench-web: $(DEV)
	$(BIN)/python -m benchmarks.web $(ARGS)

$(NODE_TOOLS): package-lock.json | $(DEV)
	@$(BIN)/python -m tests.web.tools npm
	npm ci --no-audit --no-fund
	@touch $@
