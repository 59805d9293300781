BENCHFLAGS ?=

.PHONY: bench
bench: build .build/stock/stock ## Measure CPU and memory beside a stock pipeline and mtail
	go test -run '^$$' -bench . ./internal/table
	go run ./bench $(BENCHFLAGS)

.build/stock/stock: bench/stock-builder.yaml .tools/ocb
	mkdir -p .build && .tools/ocb --config $<
