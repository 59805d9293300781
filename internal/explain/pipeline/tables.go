package pipeline

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/input"
	"github.com/otelcol-hudi/otelcol-hudi/internal/location"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
)

// readTables returns the summaries of each table and listing, and adds to the inputs' problems.
func readTables(ctx context.Context, in *input.Inputs, zone *time.Location) (tables [][]summary.Summary) {
	for _, place := range in.Tables {
		poll, err := readTable(ctx, &in.Stores, place, zone)
		problems := []error{err}
		if err == nil {
			tables, problems = append(tables, poll.Summaries), poll.Problems
		}
		for _, problem := range problems {
			in.Problems = append(in.Problems, fmt.Errorf("%s: %w", place, problem))
		}
	}
	for _, listing := range in.Listings {
		byTable := map[string]int{}
		for _, s := range table.ReadListing(listing.Text, listing.Path, zone) {
			if _, found := byTable[s.Ref.Table]; !found {
				byTable[s.Ref.Table], tables = len(tables), append(tables, nil)
			}
			tables[byTable[s.Ref.Table]] = append(tables[byTable[s.Ref.Table]], s)
		}
	}
	return tables
}

func readTable(ctx context.Context, stores *location.Stores, place location.Place, zone *time.Location) (*table.Poll, error) {
	files, err := stores.FS(ctx, place)
	if err == nil {
		files, err = fs.Sub(files, path.Join(place.Path, ".hoodie"))
	}
	if err != nil {
		return nil, err
	}
	settings := table.Settings{
		Zone: zone, History: true, Once: true, HeartbeatTimeout: table.DefaultHeartbeatTimeout, MaxFileSize: table.DefaultMaxFileSize,
	}
	return table.New(place.String(), settings, table.State{}).Poll(files, time.Now())
}
