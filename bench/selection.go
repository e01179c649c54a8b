package bench

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Key identifies a puzzle by its name and source, or a task by its name and all its cases. It is the same on every machine.
type Key [16]byte

// KeyOf returns the key of a puzzle.
func KeyOf(name, source string) Key {
	sum := sha256.Sum256([]byte(name + "\x00" + source))
	return Key(sum[:])
}

// keyOfResult returns the key of a result's task if it has a digest, and otherwise that of its puzzle.
func keyOfResult(name, sat, digest string) Key { return KeyOf(name, cmp.Or(digest, sat)) }

// A Selection picks puzzles, each on its own merits, so the order of the input does not matter.
// The zero value picks all.
type Selection struct {
	First    bool            // leave out instances numbered other than 0
	Match    *regexp.Regexp  // what a name must contain, if not nil
	Families map[string]bool // the families or full names to keep, if not nil
	Shard    Shard
}

// Has reports whether the selection picks p.
func (s Selection) Has(p Entry) bool {
	return s.hasName(p.Name) && s.Shard.has(func() Key { return KeyOf(p.Name, p.Source) })
}

func (s Selection) hasName(name string) bool {
	family, instance := splitName(name)
	return (!s.First || strings.Trim(instance, "0") == "") && s.matches(name) &&
		(s.Families == nil || s.Families[family] || s.Families[name])
}

func (s Selection) matches(name string) bool { return s.Match == nil || s.Match.MatchString(name) }

// Family returns a puzzle's name without the number of its instance.
func Family(name string) string {
	family, _ := splitName(name)
	return family
}

// splitName parts "Name:3" or "Name_3" into a family and the number of an instance.
func splitName(name string) (family, instance string) {
	rest := strings.TrimRight(name, "0123456789")
	if rest != name && (strings.HasSuffix(rest, ":") || strings.HasSuffix(rest, "_")) {
		return rest[:len(rest)-1], name[len(rest):]
	}
	return name, ""
}

// compareInstances orders names by the numbers of their instances, however long.
func compareInstances(a, b string) int {
	number := func(name string) string {
		_, instance := splitName(name)
		return strings.TrimLeft(instance, "0")
	}
	m, n := number(a), number(b)
	return cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n), cmp.Compare(a, b))
}

// ReadSplit returns one part of a split file, a JSON object of lists of names, for [Selection.Families].
func ReadSplit(path, part string) (map[string]bool, error) {
	path, err := Locate(path)
	if err != nil {
		return nil, err
	}
	text, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	var parts map[string][]string
	if err := json.Unmarshal(text, &parts); err != nil {
		return nil, fmt.Errorf(`%s: expected a split such as {"train": ["Name"], "test": ["Other"]}: %w`, path, err)
	}
	names, ok := parts[part]
	if !ok {
		return nil, fmt.Errorf("%s has no part %q, only %s", path, part, strings.Join(slices.Sorted(maps.Keys(parts)), ", "))
	}
	families := make(map[string]bool, len(names))
	for _, name := range names {
		families[name] = true
	}
	return families, nil
}

// A Shard is one of Count parts of the work, chosen by each puzzle's [Key]. The zero value is all of it.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N", where I counts from 0.
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(i)
	count, countErr := strconv.Atoi(n)
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return Shard{}, errors.New("expected I/N with I from 0 to N-1, such as 0/4")
	}
	return Shard{index, count}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s Shard) has(keyOf func() Key) bool {
	if s.Count <= 1 {
		return true
	}
	key := keyOf()
	return binary.BigEndian.Uint64(key[:])%uint64(s.Count) == uint64(s.Index)
}
