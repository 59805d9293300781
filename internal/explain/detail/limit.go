package detail

import (
	"cmp"
	"maps"
	"slices"
)

// MostInstants is how many of the newest instants in trouble keep their detail, and as many of the others.
const MostInstants = 2000

// surplus returns the keys to forget. It sorts them all, so it looks only at every 256th size.
func surplus[K comparable, V any](all map[K]V, describe func(V) (instant string, troubled bool)) (keys []K) {
	if len(all) <= MostInstants || len(all)%256 != 0 {
		return nil
	}
	newestFirst := slices.SortedFunc(maps.Keys(all), func(x, y K) int {
		a, _ := describe(all[x])
		b, _ := describe(all[y])
		return cmp.Compare(b, a)
	})
	kept := map[bool]int{}
	for _, key := range newestFirst {
		_, troubled := describe(all[key])
		if kept[troubled]++; kept[troubled] > MostInstants {
			keys = append(keys, key)
		}
	}
	return keys
}
