package lib

// callLevels is how much of its recursion limit CPython 3.11 spends on a builtin or a method
// while that calls back into Python code. Others, such as sum, list and map, cost nothing.
var callLevels = map[string]int{
	"all": 1, "any": 1, "min": 1, "max": 1, "join": 1, "extend": 1, "extendleft": 1, "update": 1,
	"union": 1, "intersection": 1, "difference": 1, "symmetric_difference": 1,
	"intersection_update": 1, "difference_update": 1, "symmetric_difference_update": 1,
	"issubset": 1, "issuperset": 1, "isdisjoint": 1,
	"reduce": 1, "fsum": 1, "deque": 1, "defaultdict": 1, "OrderedDict": 1,
	"product": 1, "permutations": 1, "combinations": 1, "combinations_with_replacement": 1,
	"nsmallest": 1, "nlargest": 1, "Counter": 3,
}

// CallLevels returns the levels of recursion that a call of the named builtin or method takes.
func CallLevels(name string) int { return callLevels[name] }

// deeper returns body, run so many levels further down.
func deeper(levels int, body native) native {
	if levels == 0 {
		return body
	}
	return func(t *Thread, args []Value) Value {
		t.Descend(levels)
		result := body(t, args)
		t.Descend(-levels)
		return result
	}
}
