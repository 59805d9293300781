package layout

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTimes(t *testing.T) {
	const stamp = " Committed 20261225091100736"
	for _, c := range []struct {
		name, zone, modified string
		// Each line is a time, and perhaps a message after two spaces.
		lines, want []string
	}{
		{name: "UTC unless set", lines: []string{"26/12/25 09:11:02"}, want: []string{"2026-12-25 09:11:02"}},
		{name: "timezone", zone: "Asia/Kolkata", lines: []string{"26/12/25 09:11:02"}, want: []string{"2026-12-25 03:41:02"}},
		{
			name: "a line's own zone wins", zone: "Asia/Kolkata",
			lines: []string{"2026-12-25T09:11:02.120-08:00", "2026-12-25 09:11:02 UTC"}, want: []string{"2026-12-25 17:11:02.12", "2026-12-25 09:11:02"},
		},
		{
			name: "the hour that daylight saving repeats", zone: "Europe/Berlin",
			lines: []string{"26/10/25 02:30:00", "26/10/25 02:59:59", "26/10/25 02:00:01", "26/10/25 02:30:00", "26/10/25 03:00:00"},
			want:  []string{"2026-10-25 00:30:00", "2026-10-25 00:59:59", "2026-10-25 01:00:01", "2026-10-25 01:30:00", "2026-10-25 02:00:00"},
		},
		{
			name: "a long silence in the repeated hour", zone: "Europe/Berlin",
			lines: []string{"26/10/25 02:10:00", "26/10/25 02:08:00"}, want: []string{"2026-10-25 00:10:00", "2026-10-25 01:08:00"},
		},
		{
			name: "the hour that daylight saving skips", zone: "Europe/Berlin",
			lines: []string{"26/03/29 01:57:00", "26/03/29 03:02:00"}, want: []string{"2026-03-29 00:57:00", "2026-03-29 01:02:00"},
		},
		{
			name:  "one line from another zone",
			lines: []string{"26/12/25 09:11:02", "2026-12-25 14:41:03,120", "26/12/25 09:11:04"},
			want:  []string{"2026-12-25 09:11:02", "2026-12-25 09:11:02", "2026-12-25 09:11:04"},
		},
		{
			name:  "one line from another zone begins no new day",
			lines: []string{"09:11:02 " + stamp, "01:11:03", "09:11:04"},
			want:  []string{"2026-12-25 09:11:02", "2026-12-25 09:11:02", "2026-12-25 09:11:04"},
		},
		{
			name:  "a long silence is no other zone",
			lines: []string{"26/12/25 09:11:02", "26/12/25 15:11:03", "26/12/26 09:11:04"},
			want:  []string{"2026-12-25 09:11:02", "2026-12-25 15:11:03", "2026-12-26 09:11:04"},
		},
		{name: "the date from the file", modified: "2027-02-03 10:00:00", lines: []string{"09:11:02"}, want: []string{"2027-02-03 09:11:02"}},
		{name: "no line is later than its file", modified: "2027-02-03 08:00:00", lines: []string{"09:11:02"}, want: []string{"2027-02-02 09:11:02"}},
		{
			name:  "the date from an instant, also for the lines before it",
			lines: []string{"09:10:00", "09:11:02 " + stamp}, want: []string{"2026-12-25 09:10:00", "2026-12-25 09:11:02"},
		},
		{
			name:  "an old instant dates nothing",
			lines: []string{"09:11:02 " + stamp, "09:11:03  Cleaned 20261224091100736"}, want: []string{"2026-12-25 09:11:02", "2026-12-25 09:11:03"},
		},
		{
			name:  "midnight after an instant",
			lines: []string{"09:11:02 " + stamp, "23:59:59", "00:00:01"}, want: []string{"2026-12-25 09:11:02", "2026-12-25 23:59:59", "2026-12-26 00:00:01"},
		},
		{
			name: "midnight before the file's time", modified: "2027-02-03 00:10:00",
			lines: []string{"23:59:59", "00:00:01"}, want: []string{"2027-02-02 23:59:59", "2027-02-03 00:00:01"},
		},
		{
			name: "threads that swap around midnight", modified: "2027-02-03 00:10:00",
			lines: []string{"23:59:58", "00:00:00", "23:59:59", "00:00:01"},
			want:  []string{"2027-02-02 23:59:58", "2027-02-03 00:00:00", "2027-02-02 23:59:59", "2027-02-03 00:00:01"},
		},
		{
			name: "new year without a year", modified: "2027-01-02 00:00:00",
			lines: []string{"12-31 23:59:59.000", "01-01 00:00:01.000"}, want: []string{"2026-12-31 23:59:59", "2027-01-01 00:00:01"},
		},
		{name: "day first, shown by an instant", lines: []string{"25/12/26 09:11:02 " + stamp}, want: []string{"2026-12-25 09:11:02"}},
		{name: "month first", lines: []string{"12/25/2026 9:11:02 PM"}, want: []string{"2026-12-25 21:11:02"}},
		{name: "either order, by the file's time", modified: "2027-03-04 12:00:00", lines: []string{"04/03/2027 09:11:02"}, want: []string{"2027-03-04 09:11:02"}},
		{name: "uptime", lines: []string{"1000", "61000 " + stamp}, want: []string{"2026-12-25 09:10:00.736", "2026-12-25 09:11:00.736"}},
		{
			name: "a container runtime's time gives the zone and the fraction", zone: "America/Lima",
			lines: []string{"2026-12-25T08:11:02.250Z stderr F 26/12/25 09:11:02"}, want: []string{"2026-12-25 08:11:02.25"},
		},
		{name: "Airflow's time gives the date", lines: []string{"[2026-12-26, 00:00:00 UTC] {bash.py:1} INFO - 23:59:59.500"}, want: []string{"2026-12-25 23:59:59.5"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			decoder := newCollector(t, Settings{Timezone: c.zone})
			if modified, err := time.Parse(time.DateTime, c.modified); err == nil {
				decoder.SetModTime(modified)
			}
			var text strings.Builder
			for _, line := range c.lines {
				when, message, _ := strings.Cut(line, "  ")
				text.WriteString(when + " INFO BaseHoodieWriteClient: " + message + "\n")
			}
			var got []string
			for _, r := range decoder.read(text.String()) {
				got = append(got, printedTime(r))
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestEveryDateEqualsTheStandardLibrarys(t *testing.T) {
	for day := time.Unix(0, 0).UTC(); day.Year() < 2100; day = day.AddDate(0, 0, 1) {
		date := [3]int{day.Year(), int(day.Month()), day.Day()}
		next := [3]int{date[0], date[1], date[2] + 1}
		if !validDate(date) || midnight(date) != wallOf(day) || validDate(next) != (day.AddDate(0, 0, 1).Day() != 1) {
			t.Fatal(day)
		}
	}
}
