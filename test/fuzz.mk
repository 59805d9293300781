# A number of inputs, since Go 1.26 can report the end of a duration as a failure (go.dev/issue/75804).
FUZZTIME ?= 50000x

.PHONY: fuzz

# go test fuzzes one target of one package at a time.
fuzz: ## Run each fuzz target of the module for FUZZTIME
	@set -e; git grep --untracked -oE '^func Fuzz\w+' -- '*_test.go' | while IFS=: read -r file declaration; do \
		target=$${declaration#func }; package=./$$(dirname $$file); \
		echo "$$package $$target"; \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s $$package </dev/null; \
	done
