VERSION     ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS   ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
RELEASE_DIR ?= dist/release
TESTFLAGS   ?=

# go:generate lines and tests call the tools by name.
export PATH := $(CURDIR)/.tools:$(PATH)

# Tests, linters and tools are compiled as ocb compiles the collector, so that each dependency is compiled once.
TAGS := disable_grpc_modules
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath -tags=$(TAGS)

SOURCES := go.mod go.sum $(shell find cmd connector internal processor receiver \
	-name testdata -prune -o -type f ! -name '*_test.go' ! -name '*.md' -print)

OCB       = mkdir -p .build && env dist.version=$(VERSION) .tools/ocb --config builder-config.yaml
GO_BUILD  = go build -ldflags '-s -w -X main.version=$(VERSION)'
CHECKSUMS = git ls-files -z --cached --others --exclude-standard connector processor receiver | xargs -0 cksum

.DEFAULT_GOAL := help
-include test/*.mk

.DELETE_ON_ERROR:
.PHONY: help build demo test test-integration lint generate check-generated release clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-17s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: dist/otelcol-hudi dist/hudi-explain ## Build both programs into dist/

dist/otelcol-hudi: builder-config.yaml $(SOURCES) .tools/ocb
	@echo 'Building the collector. The first time takes several minutes.'
	$(OCB)
	mkdir -p dist && cp .build/collector/otelcol-hudi $@.new && mv $@.new $@

dist/hudi-explain: $(SOURCES)
	$(GO_BUILD) -o $@ ./cmd/hudi-explain && touch $@

# Each tool is pinned in a module of its own, which keeps its dependencies out of ours.
.tools/%: tools/%/go.mod
	cd tools/$* && go build $(TOOLFLAGS) -ldflags '-s -w' -o ../../$@ $$(go list tool) && touch ../../$@

# These serve a few requests in a test, and take minutes to optimise.
.tools/jaeger .tools/fake-gcs-server: TOOLFLAGS = -gcflags 'all=-N -l -dwarf=false'

.tools/kafka: test/servers/kafka/pom.xml
	rm -rf $@ && mvn -q -B -f $< dependency:copy-dependencies -DoutputDirectory=$(CURDIR)/$@

demo: dist/otelcol-hudi ## Run the collector on a recording with failed writes
	@go run ./demo

# These start no goroutine, and their tests try every line, which the race detector makes ten times as slow.
SERIAL := ./internal/timeline/... ./internal/event

test: ## Run the tests that need only Go, with the race detector
	go test $(TESTFLAGS) $(SERIAL)
	CGO_ENABLED=1 go test -race -timeout 20m $(TESTFLAGS) $$(go list ./... | grep -vxF "$$(go list $(SERIAL))")

test-integration: build .tools/jaeger .tools/kafka $(INTEGRATION_TOOLS) ## Test the built programs against real servers; .ci/run installs those
	go test -tags $(TAGS),integration -count 1 -p 1 -timeout 40m $(TESTFLAGS) ./test/...

lint: .tools/golangci-lint ## Run go vet and golangci-lint
	go vet -tags $(TAGS),integration ./...
	.tools/golangci-lint run

generate: .tools/mdatagen ## Regenerate code and docs from each metadata.yaml
	go generate ./...

check-generated: .tools/mdatagen ## Fail if generated files or go.mod are out of date
	go mod tidy -diff
	mkdir -p .build && $(CHECKSUMS) > .build/before-generate
	go generate ./...
	$(CHECKSUMS) | diff .build/before-generate -

release: .tools/ocb ## Build archives and checksums for PLATFORMS into RELEASE_DIR
	rm -rf .build/release && mkdir -p $(RELEASE_DIR)
	set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		name=otelcol-hudi_$(VERSION)_$${GOOS}_$${GOARCH}; \
		mkdir -p .build/release/$$name; \
		$(OCB); \
		$(GO_BUILD) -o .build/release/$$name/ ./cmd/hudi-explain; \
		cp -R .build/collector/otelcol-hudi LICENSE README.md deploy docs .build/release/$$name; \
		tar -C .build/release -czf $(RELEASE_DIR)/$$name.tar.gz $$name; \
	done
	cd $(RELEASE_DIR) && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) otelcol-hudi_$(VERSION)_*.tar.gz > SHA256SUMS

clean: ## Remove everything that was built
	rm -rf .build .tools dist

include bench/bench.mk
