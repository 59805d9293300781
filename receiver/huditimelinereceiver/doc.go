//go:generate mdatagen metadata.yaml

// Package huditimelinereceiver polls the timelines of Hudi tables, and emits summaries.
package huditimelinereceiver
