package grammar

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A rule is probed by running it on sample arguments. That none gives a value proves nothing, since
// pow({0}, -1, {1}) and many others work on few. A rule is refused only for a failure that follows
// from the types of its arguments, and so would be the same for all of them.

const (
	probeRuns      = 400
	sampleLengths  = 4 // a sample collection is shorter than this
	mostProbeSteps = 100_000
)

var (
	sampleLiterals = map[string][]string{
		"int":   {"0", "1", "2", "3", "7", "16", "97", "-1", "-2"},
		"float": {"0.0", "0.5", "2.0", "-1.5"},
		"bool":  {"False", "True"},
		"str":   {"''", "'a'", "'1'", "' '", "'10'", "'b a'"},
	}
	// sampleTypes are what a type variable is tried at.
	sampleTypes = []string{
		"int", "float", "str", "bool", "List[int]", "List[float]", "List[str]", "List[List[int]]", "List[List[List[int]]]",
		"Set[int]", "Tuple[int, int]", "Tuple[int, ...]", "Dict[int, int]", "Dict[str, str]",
	}
	// These may return different types for arguments of the same types.
	anyTypeCalls = []string{"eval", "getattr", "next", "reduce", "get", "pop", "setdefault"}
	// These may return an int or a float.
	anyNumberCalls = []string{"sum", "prod", "pow"}
	// These fail with a TypeError, or are unsupported, for some values of the right types.
	fussyCalls = []string{"ord", "center", "ljust", "rjust", "format", "format_map", "maketrans", "translate", "encode", "decode", "dict"}
)

// probe returns an error if the rule can never give a value.
func (r *Rule) probe(code *Code) error {
	for i, b := range code.Bounds {
		if !b.canHold(r.holes[i].typ.name == "int") {
			return fmt.Errorf("no value of {%d} meets its condition", i)
		}
	}
	risks, random := r.risks(code.tree), rand.New(rand.NewPCG(0, 0))
	var wrongType, failure error
	for range probeRuns {
		types := sampleBinding(r.patterns(), random)
		source := syntax.Print(syntax.Rewrite(code.tree, r.sampleArguments(types, random)))
		judged := eval.Judge{Limits: eval.Limits{Steps: mostProbeSteps}}.Check(context.Background(),
			"def sat(x: "+r.result.at(types).String()+"): return True", "import "+strings.Join(analysis.ImpliedModules, ", ")+"\ndef sol(): return "+source)
		switch cause := causeOf(judged); {
		case judged.Verdict == eval.Correct:
			return nil
		case judged.Verdict == eval.WrongType:
			if wrongType == nil && !risks.wrongType {
				wrongType = fmt.Errorf("%s is no %s", source, r.result.at(types))
			}
		case failure == nil && judged.Verdict != eval.Limit && (len(r.holes) == 0 || risks.settles(judged, cause)):
			failure = fmt.Errorf("%s fails with %s", source, cause)
		}
	}
	if wrongType != nil {
		return wrongType
	}
	return failure
}

// causeOf returns what a judgement says after its place.
func causeOf(j eval.Judgement) string {
	_, cause, _ := strings.Cut(j.Reason, ": ")
	cause, _, _ = strings.Cut(cause, ": def sol(")
	return cause
}

// risks say which failures of a template may be particular to the samples.
type risks struct{ wrongType, typeError, noAttribute bool }

// settles reports whether all arguments of the same types would fail as these did, or sooner.
func (k risks) settles(j eval.Judgement, cause string) bool {
	if strings.HasPrefix(cause, value.AttributeError.Name) {
		return !k.noAttribute
	}
	return !k.typeError && (j.Verdict == eval.Unsupported || strings.HasPrefix(cause, value.TypeError.Name))
}

func (r *Rule) risks(tree syntax.Expr) risks {
	var anyType, anyNumber, fussy, formats bool
	called := func(name string) {
		anyType = anyType || slices.Contains(anyTypeCalls, name)
		anyNumber = anyNumber || slices.Contains(anyNumberCalls, name)
		fussy = fussy || slices.Contains(fussyCalls, name)
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch e := node.(type) {
		case *syntax.Cond, *syntax.Logic, *syntax.Starred:
			anyType = true
		case *syntax.Display: // Its items may differ in type, and one may be picked.
			anyType = anyType || len(e.Items) > 1 && node != syntax.Node(tree)
		case *syntax.Dict:
			anyType = anyType || len(e.Keys) > 1 && node != syntax.Node(tree)
		case *syntax.Index:
			_, isFixed := e.Index.(*syntax.Const)
			anyType = anyType || !isFixed && strings.Contains(r.signature(), "Tuple")
		case *syntax.Binary:
			anyNumber = anyNumber || e.Op == syntax.Pow
			formats = formats || e.Op == syntax.Mod
		case *syntax.Name:
			called(e.ID)
		case *syntax.Attr:
			called(e.Name)
		case *syntax.Call:
			if name, ok := e.Fn.(*syntax.Name); ok && (name.ID == "min" || name.ID == "max") {
				anyNumber = true
				anyType = anyType || slices.ContainsFunc(e.Keywords, func(k syntax.Keyword) bool { return k.Name != "key" })
			}
		}
		return true
	})
	hasText := strings.ContainsAny(r.template, `'"`) || strings.Contains(r.text, "str") || strings.Contains(r.signature(), "S")
	_, isDisplay := tree.(*syntax.Display)
	result := r.result.String()
	ofNumbers := strings.Contains(result, "int") || strings.Contains(result, "float") || strings.Contains(result, "bool") || !r.result.ground()
	return risks{
		wrongType:   anyType || anyNumber && ofNumbers || strings.Contains(result, "Tuple") && !isDisplay, // A tuple's length is part of its type.
		typeError:   anyType || anyNumber || fussy || formats && hasText,
		noAttribute: anyType,
	}
}

// canHold reports whether some int, or else some length, passes the comparisons with plain numbers.
func (b *Bound) canHold(isInt bool) bool {
	varies := func(l limit) bool { return l.term.op != constantTerm }
	plain := Bound{least: slices.DeleteFunc(slices.Clone(b.least), varies), most: slices.DeleteFunc(slices.Clone(b.most), varies)}
	least, most := plain.Range(nil, 0, 0)
	if !isInt {
		least = max(least, 0)
	}
	for least <= most && slices.Contains(b.Except, int32(least)) {
		least++
	}
	return least <= most
}

// sampleBinding gives each type variable a sample type. Often they all get the same one, as many rules need.
func sampleBinding(patterns []*pattern, random *rand.Rand) (types *binding) {
	var sample *pattern
	var bind func(*pattern)
	bind = func(p *pattern) {
		for p.variable() && p.at(types) == p {
			if sample == nil || random.IntN(2) == 0 {
				sample, _ = parsePattern(sampleTypes[random.IntN(len(sampleTypes))])
			}
			if more, ok := p.match(sample, types); ok {
				types = more
			}
		}
		for _, elem := range p.elems {
			bind(elem)
		}
	}
	for _, p := range patterns {
		bind(p)
	}
	return types
}

// sampleArguments returns a rewriter that puts a sample in each hole.
func (r *Rule) sampleArguments(types *binding, random *rand.Rand) func(syntax.Expr) syntax.Expr {
	samples := make([]string, len(r.holes))
	for i, h := range r.holes {
		samples[i] = sampleOf(h.typ.at(types), random)
	}
	return func(e syntax.Expr) syntax.Expr {
		if n, ok := holeNumber(e); ok {
			sample, _, _ := syntax.ParseExpr(samples[n])
			return sample
		}
		return nil
	}
}

// sampleOf returns the source of a small value of a ground type.
func sampleOf(t *pattern, random *rand.Rand) string {
	if literals := sampleLiterals[t.name]; literals != nil {
		return literals[random.IntN(len(literals))]
	}
	elems := t.elems
	if len(elems) > 0 && (t.name != "Tuple" || elems[len(elems)-1].name == "...") {
		elems = slices.Repeat(elems[:1], random.IntN(sampleLengths))
	}
	var items strings.Builder
	for _, elem := range elems {
		items.WriteString(sampleOf(elem, random))
		if t.name == "Dict" {
			items.WriteString(": " + sampleOf(t.elems[1], random))
		}
		items.WriteString(", ")
	}
	switch t.name {
	case "List":
		return "[" + items.String() + "]"
	case "Dict":
		return "{" + items.String() + "}"
	case "Set":
		return "set([" + items.String() + "])"
	}
	return "(" + items.String() + ")"
}
