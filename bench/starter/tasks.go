package starter

import (
	"fmt"

	"github.com/p3synth/p3synth/synth"
)

// Tasks returns the starter tasks: some families, and then some tasks of examples.
func Tasks() []synth.Task {
	return []synth.Task{
		family("Fare", `def sat(miles: int, %s):
    return base + miles * rate == fare`,
			"base=250, rate=40, fare=930", "base=0, rate=7, fare=91", "base=1200, rate=315, fare=32700"),
		family("Unwrap", `def sat(inner: str, %s):
    return before + inner + after == text`,
			"before='<b>', after='</b>', text='<b>bold</b>'", "before='((', after=')', text='((a + b)'", "before='', after='.txt', text='notes.txt'"),
		family("Vowels", `def sat(count: int, %s):
    total = 0
    for letter in word:
        if letter in 'aeiou':
            total += 1
    return count == total`,
			"word='synthesis'", "word='queueing'", "word='rhythm'"),
		family("Shortfalls", `def sat(gaps: List[int], %s):
    return len(gaps) == len(scores) and all(score + gap == goal for score, gap in zip(scores, gaps))`,
			"scores=[71, 18, 40], goal=90", "scores=[5], goal=3", "scores=[0, 12, 7, 33, 21], goal=50"),
		family("PairApart", `def sat(pair: List[int], %s):
    i, j = pair
    return 0 <= i < j and heights[j] - heights[i] == rise`,
			"heights=[14, 3, 27, 9, 41], rise=38", "heights=[8, 6, 2, 7], rise=5", "heights=[100, 250, 90, 400, 130, 75], rise=-120"),

		examples("Initials", []string{"name"},
			[]any{"ada lovelace", "AL"}, []any{"alan mathison turing", "AMT"}, []any{"grace hopper", "GH"}, []any{"euclid", "E"}),
		examples("Host", []string{"address"},
			[]any{"ann@example.org", "example.org"}, []any{"j.r.smith@mail.test", "mail.test"}, []any{"root@localhost", "localhost"}),
		examples("SurnameFirst", []string{"given", "surname"},
			[]any{"Emmy", "Noether", "Noether, E."}, []any{"Kurt", "Gödel", "Gödel, K."}, []any{"Srinivasa", "Ramanujan", "Ramanujan, S."}),
		examples("Spread", []string{"readings"},
			[]any{[]int{4, 19, 7}, 15}, []any{[]int{-3, 8, 2, 5}, 11}, []any{[]int{6}, 0}, []any{[]int{30, 12, 21}, 18}),
		examples("Above", []string{"values", "limit"},
			[]any{[]int{5, 12, 8, 20}, 8, []int{12, 20}}, []any{[]int{3, 1}, 7, []int{}}, []any{[]int{9, -2, 4, 0}, 0, []int{9, 4}}),
		examples("Balances", []string{"payments"},
			[]any{[]int{10, -4, 7}, []int{10, 6, 13}}, []any{[]int{2, 2, 2, 5}, []int{2, 4, 6, 11}}, []any{[]int{-8}, []int{-8}}),
	}
}

// family fills a puzzle in with each of some lists of parameters.
func family(name, source string, parameters ...string) synth.Task {
	task := synth.Task{Name: name}
	for _, each := range parameters {
		task.Instances = append(task.Instances, fmt.Sprintf(source, each))
	}
	return task
}

// examples takes each example as its inputs and then its output.
func examples(name string, inputs []string, rows ...[]any) synth.Task {
	task := synth.Task{Name: name, InputNames: inputs}
	for _, row := range rows {
		task.Examples = append(task.Examples, synth.Example{Inputs: row[:len(inputs)], Output: row[len(inputs)]})
	}
	return task
}
