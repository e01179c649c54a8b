package value

import (
	"cmp"
	"strings"
	"unsafe"
)

// Comparing and searching text is charged for the bytes that it reads, which are often few.

// shortText is the length up to which work is charged as if it read every byte.
const shortText = 256

// SameText returns x == y.
func (t *Thread) SameText(x, y string) bool {
	if len(x) > shortText {
		return len(x) == len(y) && t.CompareText(x, y) == 0
	}
	t.ChargeBytes(len(x))
	return x == y
}

// CompareText is strings.Compare.
func (t *Thread) CompareText(x, y string) int {
	for block := shortText; min(len(x), len(y)) > block; block += block / 2 {
		if unsafe.StringData(x) == unsafe.StringData(y) {
			return cmp.Compare(len(x), len(y))
		}
		t.ChargeBytes(block)
		if sign := strings.Compare(x[:block], y[:block]); sign != 0 {
			return sign
		}
		x, y = x[block:], y[block:]
	}
	t.ChargeBytes(min(len(x), len(y)))
	return strings.Compare(x, y)
}

// longestVectorised is the longest part that strings.Index finds with vector instructions on most processors.
const longestVectorised = 32

// ChargeSearch charges for one pass of looking for part in s.
func (t *Thread) ChargeSearch(s, part string) {
	switch {
	case len(part) <= 1:
		t.Charge(2 + len(s)/48)
	case len(part) <= longestVectorised:
		t.Charge(3 + len(s)/6)
	default:
		t.Charge(3 + len(s)/2)
	}
}

// Search is strings.Index.
func (t *Thread) Search(s, part string) int {
	if len(s) <= shortText || len(part) <= 1 {
		return t.scan(s, part)
	}
	// Go from one copy of the first byte to the next, for as long as that costs less than a scan.
	const stepsToTry, bytesPerStep = 64, 8
	from, start := 0, t.Steps()
	for t.Steps()-start < int64(stepsToTry+from/bytesPerStep) {
		i := t.scan(s[from:], part[:1])
		from += i
		switch {
		case i < 0 || len(s)-from < len(part):
			return -1
		case t.SameText(s[from:from+len(part)], part):
			return from
		}
		from++
	}
	find := t.scan
	if len(part) > longestVectorised {
		find = t.rabinKarp
	}
	if i := find(s[from:], part); i >= 0 {
		return from + i
	}
	return -1
}

func (t *Thread) scan(s, part string) int {
	i := strings.Index(s, part)
	if i >= 0 {
		s = s[:i+len(part)]
	}
	t.ChargeSearch(s, part)
	return i
}

// rabinKarp takes linear time where strings.Index does not: on a long part that nearly matches at intervals.
func (t *Thread) rabinKarp(s, part string) int {
	const base, bytesPerCharge = 0x9E3779B97F4A7C15, 64
	if len(s) < len(part) {
		return -1
	}
	t.Charge(len(part) / 2)
	var wanted, window uint64
	leaving := uint64(1)
	for i := range len(part) {
		wanted, window, leaving = wanted*base+uint64(part[i]), window*base+uint64(s[i]), leaving*base
	}
	for i := 0; ; i++ {
		if window == wanted && t.SameText(s[i:i+len(part)], part) {
			return i
		}
		if i+len(part) == len(s) {
			return -1
		}
		if i%bytesPerCharge == 0 {
			t.Charge(bytesPerCharge / 2)
		}
		window = window*base + uint64(s[i+len(part)]) - leaving*uint64(s[i])
	}
}

// SearchBack is strings.LastIndex, which is slow, so a search forwards first rules out each block.
func (t *Thread) SearchBack(s, part string) int {
	for block := shortText + 2*len(part); len(s) > block && part != ""; block += block / 2 {
		from := len(s) - block
		if t.Search(s[from:], part) >= 0 {
			break
		}
		s = s[:from+len(part)-1]
	}
	i := strings.LastIndex(s, part)
	t.Charge(3 + (len(s)-max(i, 0))/2)
	return i
}
