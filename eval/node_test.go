package eval_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func TestNodes(t *testing.T) {
	const source = "import math\ndef sat(s: str, n=2):\n    k = s.count('a')\n    return k + 1 > n * n"
	p, err := eval.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	body := p.Sat().Children()
	var got []string
	for _, statement := range body[len(body)-2:] {
		for n := range statement.All() {
			got = append(got, fmt.Sprintf("%d %s %s %t", n.Line(), n.Kind(), n.Text(), n.DependsOnAnswer()))
		}
	}
	want := []string{
		"3 assign = true", "3 name k true", "3 call count true", "3 attribute count true", "3 name s true", "3 literal str false",
		"4 return  true", "4 compare > true", "4 binary + true", "4 name k true", "4 literal int false",
		"4 binary * false", "4 name n false", "4 name n false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if top := p.Tree().Children(); p.Tree().Source() != source || len(top) != 2 || top[0].Text() != "math" || top[1].Kind() != eval.DefNode {
		t.Errorf("the tree is %s", p.Tree().Source())
	}
	for n := range p.Tree().All() {
		if n.Kind() == eval.ImportNode {
			break // the iterator must stop
		}
	}
}
