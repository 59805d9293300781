package hudiprocessor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
)

// importVersion1 reads the keys "source/N" and "table/N", which count from 1.
func (p *hudiProcessor) importVersion1() {
	read := func(kind string, restore func(content []byte) error) {
		p.store.Import(0, func(i int) string { return fmt.Sprint(kind, "/", i+1) }, func(value []byte) error {
			const vacant = "-"
			header, content, _ := bytes.Cut(value, []byte("\n"))
			switch string(header) {
			case vacant:
				return nil
			case fmt.Sprintf("v1 %08x", crc32.ChecksumIEEE(content)):
				return restore(content)
			default:
				return errors.New("its header or checksum is wrong")
			}
		})
	}
	read("source", func(content []byte) error {
		first, encodedTimeline, _ := bytes.Cut(content, []byte("\n"))
		src, err := p.restoreSource(first, encodedTimeline)
		if err == nil {
			src.changed = true
			p.put(src)
		}
		return err
	})
	read("table", p.handOverBacklog)
}

// handOverBacklog sends the connector a backlog that version 1 counted here.
func (p *hudiProcessor) handOverBacklog(content []byte) error {
	var backlog reconcile.Backlog
	if err := json.Unmarshal(content, &backlog); err != nil {
		return err
	}
	src := p.sources.get("backlogs", p.newSource)
	var statuses logwriter.Builder
	for _, status := range backlog.Statuses(src.id) {
		if err := statuses.AddSummary(src.resource, &status, ""); err != nil {
			return err
		}
	}
	if statuses.Used() {
		src.outbox.Add(statuses.Logs, true)
	}
	src.changed = true
	p.put(src)
	p.sources.recount(src)
	return nil
}
