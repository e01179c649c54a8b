package bench

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/synth"
)

// isSyGuS goes by the file's extension, or without a known one by its first line.
func isSyGuS(path string, r *bufio.Reader) bool {
	if ext := extension(path); slices.Contains(taskExtensions, ext) {
		return slices.Contains(sygusExtensions, ext)
	}
	first := peekLine(r)
	return len(first) > 0 && bytes.ContainsAny(first[:1], "(;")
}

// FromSyGuS returns the task in a SyGuS file of version 1 or 2, named after the file at path.
// Its Err is set unless the file asks for one function, and every constraint is an example of it.
func FromSyGuS(path, source string) Task {
	task, err := readSyGuS(source, false)
	if err != nil && strings.Contains(source, `\"`) { // Early solvers took this for a quote.
		if early, earlyErr := readSyGuS(source, true); earlyErr == nil {
			task, err = early, nil
		}
	}
	task.Name = Stem(path)
	return Task{Task: task, Place: Place{path, 1}, Err: err, ofExamples: true}
}

// A sygusFile is what has been read of one.
type sygusFile struct {
	synth.Task
	function        string
	sorts           []sexpr               // of the inputs, and then of the output
	escapes         func() *regexp.Regexp // in its strings
	backslashQuotes bool
}

// harmlessCommands say nothing about the function.
var harmlessCommands = []string{
	"set-logic", "set-option", "set-options", "set-info", "set-feature", "check-synth", "exit",
	"declare-var", "declare-fun", "declare-weight", "define-fun", "define-sort",
}

func readSyGuS(source string, backslashQuotes bool) (synth.Task, error) {
	if !utf8.ValidString(source) {
		return synth.Task{}, errEncoding
	}
	commands, err := parseSexprs(source, backslashQuotes)
	if err != nil {
		return synth.Task{}, err
	}
	f := sygusFile{escapes: version2Escapes}
	if backslashQuotes {
		f.escapes, f.backslashQuotes = earlyEscapes, true
	}
	for _, command := range commands {
		switch name, arguments := command.application(); {
		case name == "synth-fun":
			err = f.declare(command)
		case name == "constraint" && f.function == "":
			err = command.errorf("comes before any synth-fun")
		case name == "constraint" && len(arguments) == 1:
			err = f.constrain(arguments[0])
		case !slices.Contains(harmlessCommands, name):
			err = command.errorf("is not part of a SyGuS file of examples")
		}
		if err != nil {
			return synth.Task{}, err
		}
	}
	switch {
	case f.function == "":
		return synth.Task{}, errors.New("the SyGuS file has no synth-fun")
	case len(f.Examples) == 0:
		return synth.Task{}, errors.New("the SyGuS file has no examples")
	}
	return f.Task, nil
}

// declare reads (synth-fun NAME ((INPUT SORT)…) SORT GRAMMAR…). The grammar is optional. It is one
// list in version 1, and in version 2 a list of its nonterminals comes first.
func (f *sygusFile) declare(command sexpr) error {
	const beforeGrammar = 3
	_, parts := command.application()
	switch {
	case f.function != "":
		return command.errorf("is a second function, and a task has one")
	case len(parts) < beforeGrammar || parts[0].symbol() == "" || !parts[1].isList():
		return command.errorf("should give a name, a list of inputs and a sort")
	}
	f.function = parts[0].symbol()
	for _, input := range parts[1].items {
		name, sort := input.application()
		if name == "" || len(sort) != 1 {
			return input.errorf("should be an input's name and sort")
		}
		f.InputNames, f.sorts = append(f.InputNames, name), append(f.sorts, sort[0])
	}
	f.sorts = append(f.sorts, parts[2])
	grammar := parts[beforeGrammar:]
	if len(grammar) == 0 {
		return nil
	}
	if len(grammar) > 1 && f.backslashQuotes {
		return command.errorf(`is of version 2, in which \" is no quote`)
	}
	if len(grammar) == 1 && !f.backslashQuotes {
		f.escapes = version1Escapes
	}
	f.collectConstants(grammar[len(grammar)-1], map[string]bool{})
	return nil
}

func (f *sygusFile) collectConstants(e sexpr, seen map[string]bool) {
	if v, err := f.literal(e); err == nil {
		if key := fmt.Sprintf("%T %v", v, v); !seen[key] {
			seen[key], f.Constants = true, append(f.Constants, v)
		}
		return
	}
	if head, _ := e.application(); head == "_" || head == "BitVec" { // Their numbers are widths and indices.
		return
	}
	for _, item := range e.items {
		f.collectConstants(item, seen)
	}
}

// constrain adds the examples that a constraint states.
func (f *sygusFile) constrain(e sexpr) error {
	isCall := func(e sexpr) bool {
		head, _ := e.application()
		return head == f.function
	}
	switch head, operands := e.application(); {
	case isCall(e):
		return f.addExample(e, sexpr{text: "true", line: e.line})
	case head == "not" && len(operands) == 1 && isCall(operands[0]):
		return f.addExample(operands[0], sexpr{text: "false", line: e.line})
	case head == "=" && len(operands) == 2 && isCall(operands[0]):
		return f.addExample(operands[0], operands[1])
	case head == "=" && len(operands) == 2 && isCall(operands[1]):
		return f.addExample(operands[1], operands[0])
	case head == "and":
		for _, operand := range operands {
			if err := f.constrain(operand); err != nil {
				return err
			}
		}
		return nil
	}
	return e.errorf("is not an example, such as (= (%s INPUT…) OUTPUT)", f.function)
}

func (f *sygusFile) addExample(call, output sexpr) error {
	_, inputs := call.application()
	if len(inputs) != len(f.InputNames) {
		return call.errorf("has the wrong number of inputs: %s takes %d", f.function, len(f.InputNames))
	}
	values := make([]any, len(f.sorts))
	for i, e := range append(slices.Clip(inputs), output) {
		var err error
		if values[i], err = f.literalOfSort(e, f.sorts[i]); err != nil {
			return err
		}
	}
	f.Examples = append(f.Examples, synth.Example{Inputs: values[:len(inputs)], Output: values[len(inputs)]})
	return nil
}
