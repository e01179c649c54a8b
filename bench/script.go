package bench

import (
	"maps"
	"slices"
	"strings"
)

// A script is Python source that holds puzzles, and perhaps their solutions and tests.
type script struct {
	statements []statement
	puzzles    []int            // indexes into statements, as are those below
	binders    map[string][]int // for each name, the statements that bind it
	tests      map[string][]int // for each name, the tests that mention it
	setup      []int            // the statements that every puzzle keeps
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// isBarePuzzle reports whether the script can go to the solver as it is: it defines
// sat once, and holds nothing but imports and what sat uses.
func (s *script) isBarePuzzle() bool {
	if len(s.puzzles) != 1 || s.statements[s.puzzles[0]].binds[0] != "sat" {
		return false
	}
	kept := s.needs(s.puzzles[0])
	for i, st := range s.statements {
		if !kept[i] && !st.isImport() {
			return false
		}
	}
	return true
}

func readScript(source string) *script {
	s := &script{
		statements: splitStatements(newlines.Replace(source)),
		binders:    map[string][]int{},
		tests:      map[string][]int{},
	}
	if s.puzzles = s.findPuzzles("sat"); len(s.puzzles) == 0 {
		s.puzzles = s.findPuzzles("f")
	}
	// A test is a statement that runs a puzzle or a solution, or uses what such a run gave.
	tested, used := map[string]bool{"__name__": true}, map[string]bool{}
	for _, i := range s.puzzles {
		tested[s.statements[i].binds[0]] = true
		for _, word := range s.statements[i].words {
			used[word] = true
		}
	}
	for _, st := range s.statements {
		if st.keyword == "def" && len(st.binds) == 1 && (inSeries(st.binds[0], "sol") || inSeries(st.binds[0], "g")) {
			tested[st.binds[0]] = !used[st.binds[0]]
		}
	}
	starImports := map[string]bool{}
	for i, st := range s.statements {
		definition := st.keyword == "def" || st.keyword == "class" || st.isImport()
		runsTested := slices.ContainsFunc(st.words, func(w string) bool { return tested[w] })
		switch {
		case !definition && (runsTested || st.keyword == "assert" || st.keyword == "print"):
			for _, word := range st.words {
				s.tests[word] = append(s.tests[word], i)
			}
			for _, name := range st.binds {
				tested[name] = tested[name] || !used[name]
			}
		case len(st.binds) > 0:
			for _, name := range st.binds {
				s.binders[name] = append(s.binders[name], i)
				if st.keyword == "def" && runsTested && !used[name] {
					tested[name] = true
				}
			}
		case st.keyword != "" && !starImports[st.text]:
			s.setup = append(s.setup, i)
			starImports[st.text] = st.isImport()
		}
	}
	return s
}

// findPuzzles returns the functions in a series, except those that are another's helpers.
func (s *script) findPuzzles(series string) []int {
	var found []int
	helpers := map[string]bool{}
	for i, st := range s.statements {
		if st.keyword == "def" && len(st.binds) == 1 && inSeries(st.binds[0], series) {
			found = append(found, i)
			for _, word := range st.words {
				if word != st.binds[0] && word != series && inSeries(word, series) {
					helpers[word] = true
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(i int) bool { return helpers[s.statements[i].binds[0]] })
}

// inSeries reports whether name is like sat, sat2 or sat_primes, for the series "sat".
func inSeries(name, series string) bool {
	rest, ok := strings.CutPrefix(name, series)
	return ok && (strings.HasPrefix(rest, "_") || strings.Trim(rest, "0123456789") == "")
}

// source prints a puzzle, renamed to sat, with the imports, helpers and constants that it
// uses. Solutions, tests and other puzzles are left out.
func (s *script) source(puzzle int) string {
	var parts []string
	name, mentioned := s.statements[puzzle].binds[0], false
	for _, i := range slices.Sorted(maps.Keys(s.needs(puzzle))) {
		st := s.statements[i]
		if i == puzzle {
			st.text = st.text[:st.nameAt] + "sat" + st.text[st.nameAt+len(name):]
		}
		parts = append(parts, st.text)
		mentioned = mentioned || st.mentions(name)
	}
	if mentioned && name != "sat" {
		parts = append(parts, name+" = sat")
	}
	return strings.Join(parts, "\n\n")
}

// needs returns the statements that a puzzle depends on, itself included.
func (s *script) needs(puzzle int) map[int]bool {
	kept, horizon := map[int]bool{}, s.horizon(puzzle)
	type use struct {
		name   string
		before int
	}
	seen := map[use]bool{}
	for pending := append([]int{puzzle}, s.setup...); len(pending) > 0; pending = pending[1:] {
		i := pending[0]
		if kept[i] {
			continue
		}
		kept[i] = true
		if s.statements[i].isImport() {
			continue
		}
		for _, word := range s.statements[i].words {
			// A name is looked up when its statement runs, or later when a function is called.
			for _, u := range []use{{word, i}, {word, horizon}} {
				if word != s.statements[puzzle].binds[0] && len(s.binders[word]) > 0 && !seen[u] {
					seen[u] = true
					pending = append(pending, s.binder(u.name, u.before))
				}
			}
		}
	}
	return kept
}

// binder returns the last statement to bind name before a point, or else the first of all.
func (s *script) binder(name string, before int) int {
	n, _ := slices.BinarySearch(s.binders[name], before)
	return s.binders[name][max(n-1, 0)]
}

// horizon returns the point of the script at which a puzzle is taken to be called: its first
// test, or else the end. An untested puzzle that is defined again is called where it stands.
func (s *script) horizon(puzzle int) int {
	name, end := s.statements[puzzle].binds[0], len(s.statements)
	after := func(indexes []int) int {
		if n, _ := slices.BinarySearch(indexes, puzzle+1); n < len(indexes) {
			return indexes[n]
		}
		return end
	}
	test, redefinition := after(s.tests[name]), after(s.binders[name])
	if redefinition < test {
		return puzzle
	}
	return test
}
