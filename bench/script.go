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
	changers   map[string][]int // for each name, the assignments with a call that may change its value
	tests      map[string][]int // for each name, the tests that mention it
	setup      []int            // the statements that every puzzle keeps
	rebinders  []int            // the statements other than a plain "def sat" that bind the name sat

	hasSolution bool
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// isBarePuzzle reports whether the script can go to the solver as it is: it defines
// sat once, and has no solution and no test.
func (s *script) isBarePuzzle() bool {
	onlySat := len(s.puzzles) == 1 && s.statements[s.puzzles[0]].binds[0] == "sat" || len(s.puzzles) == 0 && len(s.rebinders) > 0
	return onlySat && len(s.tests) == 0 && !s.hasSolution
}

func readScript(source string) *script {
	s := &script{
		statements: liftClasses(splitStatements(newlines.Replace(source))),
		binders:    map[string][]int{}, changers: map[string][]int{}, tests: map[string][]int{},
	}
	if s.puzzles = s.findPuzzles("sat"); len(s.puzzles) == 0 {
		s.puzzles = s.findPuzzles("f")
	}
	tested, used := map[string]bool{"__name__": true}, map[string]bool{}
	for _, i := range s.puzzles {
		tested[s.statements[i].binds[0]] = true
		for _, word := range s.statements[i].words {
			used[word] = true
		}
	}
	s.findRebinders(used)
	for _, st := range s.statements {
		if name := st.shortName(); (inSeries(name, "sol") || inSeries(name, "g")) && !used[st.function()] {
			tested[st.function()], s.hasSolution = true, true
		}
		for _, name := range st.harness {
			tested[name] = !used[name]
		}
	}
	s.classify(tested, used)
	return s
}

// findRebinders also marks what they use, since they are part of a puzzle.
func (s *script) findRebinders(used map[string]bool) {
	if slices.ContainsFunc(s.puzzles, func(i int) bool { return s.statements[i].function() != "sat" }) {
		return // "for sat in [sat1, sat2]" is a test
	}
	for i, st := range s.statements {
		if st.rebindsSat() {
			s.rebinders = append(s.rebinders, i)
			for _, word := range slices.Concat(st.words, st.binds) {
				used[word] = true
			}
		}
	}
}

// rebindersOf returns those between a puzzle and the next.
func (s *script) rebindersOf(puzzle int) []int {
	return slices.DeleteFunc(slices.Clone(s.rebinders), func(i int) bool {
		return i < puzzle || slices.ContainsFunc(s.puzzles, func(next int) bool { return puzzle < next && next < i })
	})
}

// classify sorts the statements into tests, binders and set-up. A test is a statement that mentions a
// tested name: a puzzle, a solution, or what comes from running one and is not used by a puzzle.
func (s *script) classify(tested, used map[string]bool) {
	starImports := map[string]bool{}
	for i, st := range s.statements {
		definition := st.keyword == "def" || st.keyword == "class" || st.isImport()
		runsTested := slices.ContainsFunc(st.words, func(w string) bool { return tested[w] })
		for _, name := range st.binds {
			tested[name] = tested[name] || runsTested && !used[name]
		}
		switch {
		case slices.Contains(s.rebinders, i):
		case st.isImport() && st.mentions("__future__"):
			s.setup = append(s.setup, i)
		case !definition && (runsTested || st.keyword == "assert" || st.keyword == "print"):
			index(s.tests, st.words, i)
		case len(st.binds) > 0:
			index(s.binders, st.binds, i)
			if !definition && strings.Contains(st.text, "(") {
				index(s.changers, st.words, i)
			}
		case st.keyword != "" && !starImports[st.text]:
			s.setup = append(s.setup, i)
			starImports[st.text] = st.isImport()
		}
	}
}

func index(byName map[string][]int, names []string, statement int) {
	for _, name := range names {
		byName[name] = append(byName[name], statement)
	}
}

// findPuzzles returns the functions in a series, except those that are another's helpers.
func (s *script) findPuzzles(series string) []int {
	var found []int
	helpers := map[string]bool{}
	for i, st := range s.statements {
		if inSeries(st.shortName(), series) {
			found = append(found, i)
			for _, word := range st.words {
				helpers[word] = helpers[word] || word != st.binds[0]
			}
		}
	}
	return slices.DeleteFunc(found, func(i int) bool {
		return helpers[s.statements[i].function()] && s.statements[i].shortName() != series
	})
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
	for pending := slices.Concat([]int{puzzle}, s.setup, s.rebindersOf(puzzle)); len(pending) > 0; pending = pending[1:] {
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
					pending = append(pending, s.definers(u.name, u.before)...)
				}
			}
		}
	}
	return kept
}

// definers returns the statements that give name its value at a point: the last one to bind it, or
// else the first of all, and those after it that may change the value, as x = items.pop() does.
func (s *script) definers(name string, before int) []int {
	n, _ := slices.BinarySearch(s.binders[name], before)
	definers := []int{s.binders[name][max(n-1, 0)]}
	if binder := s.statements[definers[0]]; binder.keyword == "def" || binder.isImport() && !binder.mentions("random") {
		return definers
	}
	from, _ := slices.BinarySearch(s.changers[name], definers[0])
	to, _ := slices.BinarySearch(s.changers[name], before)
	return append(definers, s.changers[name][from:max(from, to)]...)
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
