package bench

import (
	"maps"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/scan"
)

// P3's generators keep each puzzle in a class, which serves only as a namespace. p3synth runs no
// classes, so this file lifts the members of such a class to the top level: Nim.size becomes Nim_size.

// A class is a class statement, taken apart.
type class struct {
	name    string
	bases   []string
	members []member          // its own, after the inherited methods that take self or cls
	globals map[string]string // the top-level name of each attribute
}

// A member is a statement in the body of a class.
type member struct {
	statement
	receiver string            // self or cls, if it is a method that takes one
	scope    map[string]string // the top-level name of each earlier member
}

// liftClasses replaces each class that holds a puzzle, and its bases, by their members.
func liftClasses(statements []statement) []statement {
	if !slices.ContainsFunc(statements, func(s statement) bool { return s.className() != "" }) {
		return statements
	}
	statements = unnest(statements)
	lifted := classesToLift(statements)
	l := lifter{classes: map[string]*class{}, assigned: map[string]bool{}}
	classAt := map[int]*class{}
	for i, s := range statements {
		if lifted[s.className()] {
			classAt[i] = l.read(s)
		}
		for _, match := range attributeAssignment().FindAllStringSubmatch(s.text, -1) {
			l.assigned[match[1]] = true
		}
	}
	if len(classAt) == 0 {
		return statements
	}
	var all []statement
	for i, s := range statements {
		if c := classAt[i]; c != nil {
			l.classes[c.name] = c // in case the name is defined again
			all = append(all, l.lift(c, s.line)...)
		} else {
			all = append(all, l.rescan(l.resolve(s.text, "", ""), s.line))
		}
	}
	return all
}

var attributeAssignment = pattern(`\.(\w+) *(?:: *\w+ *|[-+*/%&|^]*|<<|>>)=[^=]`)

// unnest puts each class within a class before its outer one.
func unnest(statements []statement) (all []statement) {
	for _, s := range statements {
		inner := slices.DeleteFunc(s.classBody(), func(m statement) bool { return m.className() == "" })
		all = append(append(all, unnest(inner)...), s)
	}
	return all
}

// classesToLift names those with a puzzle, and their bases. One that a top-level puzzle uses is its helper.
func classesToLift(statements []statement) map[string]bool {
	isPuzzle := func(s statement) bool { return inSeries(s.function(), "sat") }
	lifted, helpers := map[string]bool{}, map[string]bool{}
	for _, s := range statements {
		if isPuzzle(s) {
			for _, word := range s.words {
				helpers[word] = true
			}
		}
	}
	for _, s := range slices.Backward(statements) {
		if name := s.className(); lifted[name] || !helpers[name] && slices.ContainsFunc(s.classBody(), isPuzzle) {
			lifted[name] = true
			for _, base := range s.bases() {
				lifted[base] = true
			}
		}
	}
	return lifted
}

// className returns the name that a class statement defines, or "" for any other statement.
func (s *statement) className() string {
	if s.keyword != "class" || len(s.binds) == 0 || s.bodyAt <= s.nameAt {
		return ""
	}
	return s.binds[0]
}

func (s *statement) bases() []string {
	return strings.FieldsFunc(s.text[s.nameAt+len(s.binds[0]):s.bodyAt], isNoWordRune)
}

// classBody returns the statements of a class, less their indentation, which strings keep.
func (s *statement) classBody() []statement {
	if s.className() == "" {
		return nil
	}
	body, indent := s.text[s.bodyAt:], ""
	var text strings.Builder
	copied := 0
	for i := range scan.Code(body) {
		if body[i] != '\n' {
			continue
		}
		line := body[i+1:]
		if code := strings.TrimLeft(line, " \t"); indent == "" && code != "" && code[0] != '\n' && code[0] != '#' {
			indent = line[:len(line)-len(code)]
		}
		if strings.HasPrefix(line, indent) {
			text.WriteString(body[copied : i+1])
			copied = i + 1 + len(indent)
		}
	}
	members := splitStatements(strings.TrimLeft(text.String()+body[copied:], " \t"))
	for i := range members {
		members[i].line += s.line + strings.Count(s.text[:s.bodyAt], "\n") - 1
	}
	return members
}

// A lifter knows the classes that are lifted from one script.
type lifter struct {
	classes  map[string]*class
	assigned map[string]bool // attributes that the script assigns to, which no top-level name can stand for
}

// read takes a class statement apart, once its bases have been read.
func (l *lifter) read(s statement) *class {
	c := &class{name: s.className(), bases: s.bases(), globals: map[string]string{}}
	var own []member
	scope := map[string]string{}
	for _, m := range s.classBody() {
		usesScope := slices.ContainsFunc(m.words, func(word string) bool { return scope[word] != "" })
		if m.className() != "" || len(m.binds) == 0 && !usesScope {
			continue
		}
		own = append(own, member{m, m.receiver(), maps.Clone(scope)})
		for _, name := range m.binds {
			scope[name] = c.name + "_" + name
			if m.isImport() {
				scope[name] = name
			}
		}
	}
	maps.Copy(c.globals, scope)
	for _, name := range c.bases {
		if base := l.classes[name]; base != nil {
			c.inherit(base)
		}
	}
	c.members = append(c.members, own...)
	l.classes[c.name] = c
	return c
}

// inherit takes the attributes that c lacks. A method with a receiver is copied, so that it sees c's.
func (c *class) inherit(base *class) {
	for _, m := range base.members {
		if name := m.function(); m.receiver != "" && c.globals[name] == "" {
			c.members, c.globals[name] = append(c.members, m), c.name+"_"+name
		}
	}
	for name, global := range base.globals {
		if c.globals[name] == "" {
			c.globals[name] = global
		}
	}
}

func (s *statement) receiver() string {
	if len(s.params) == 0 || s.mentions("staticmethod") {
		return ""
	}
	if first := s.params[0]; first == "self" || first == "cls" || s.mentions("classmethod") {
		return first
	}
	return ""
}

// lift returns a class as top-level statements. An empty class stays, so that a puzzle which needs more
// of it than a namespace is reported as unsupported.
func (l *lifter) lift(c *class, line int) []statement {
	empty := l.rescan("class "+c.name+": pass", line)
	empty.harness = append([]string{c.name}, c.bases...)
	statements := []statement{empty}
	for _, m := range c.members {
		s := l.rescan(l.resolve(m.topLevelText(c), m.receiver, c.name), m.line)
		if s.function() != "" {
			s.class, s.method = c.name, m.function()
		}
		statements = append(statements, s)
	}
	return statements
}

var methodDecorator = pattern(`(?m)^@(staticmethod|classmethod)\b.*\n`)

// topLevelText renames what a member binds, and what it reads from the scope of its class. That
// scope reaches a method's defaults and decorators, and not its body.
func (m *member) topLevelText(c *class) string {
	if m.isImport() {
		return m.text
	}
	head, body := m.text, ""
	if m.function() != "" && m.bodyAt > m.nameAt {
		head, body = m.text[:m.bodyAt], m.text[m.bodyAt:]
	}
	head = replaceNames(head, func(n name) (string, int) {
		before := strings.TrimRight(head[:n.at], " \t\n")
		isParameter := body != "" && n.at > m.nameAt && n.depth == 1 && strings.ContainsAny(before[len(before)-1:], "(,") && slices.Contains(m.params, n.text)
		rest := strings.TrimLeft(head[n.end():], " \t\n")
		isKeyword := n.depth > 0 && strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==")
		switch {
		case isParameter && n.text == m.receiver:
			return "", len(head) - len(strings.TrimLeft(strings.TrimPrefix(rest, ","), " \t\n"))
		case isParameter || isKeyword:
		case slices.Contains(m.binds, n.text) && (n.at < m.valueAt || n.at == m.nameAt):
			return c.globals[n.text], n.end()
		case m.scope[n.text] != "":
			return m.scope[n.text], n.end()
		}
		return n.text, n.end()
	})
	return methodDecorator().ReplaceAllString(head, "") + body
}

// resolve replaces each Class.attribute by its top-level name. The receiver stands for the class self.
func (l *lifter) resolve(text, receiver, self string) string {
	return replaceNames(text, func(n name) (string, int) {
		owner := n.text
		if owner == receiver {
			owner = self
		}
		if c := l.classes[owner]; c != nil && strings.HasPrefix(text[n.end():], ".") {
			end := wordEnd(text, n.end()+1)
			if attribute := text[n.end()+1 : end]; c.globals[attribute] != "" && !l.assigned[attribute] {
				return c.globals[attribute], end
			}
		}
		return owner, n.end()
	})
}

func (l *lifter) rescan(text string, line int) statement {
	s := scanStatement(text + "\n")
	s.line = line
	// The words include the text of f-strings, in which the name of a class is no use of it.
	s.words = slices.DeleteFunc(s.words, func(word string) bool {
		return l.classes[word] != nil && !slices.ContainsFunc(findNames(text, 0), func(n name) bool { return n.text == word })
	})
	return s
}
