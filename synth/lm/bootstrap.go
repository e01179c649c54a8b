package lm

import (
	"hash/crc32"
	"math/rand/v2"
	"sync"
)

// A solvedPool holds the examples that Bootstrap prompts draw on.
type solvedPool struct {
	mu       sync.Mutex
	examples []example
}

func (p *solvedPool) add(e example) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.examples = append(p.examples, e)
}

// choose returns examples in a seeded random order, as many as fit in the given
// number of tokens along with target. It never shows target's own solution.
func (p *solvedPool) choose(target example, tokens int, seed uint64) []example {
	p.mu.Lock()
	defer p.mu.Unlock()
	const instructions = 64 // the import line, and a chat message's wrapping
	tokens -= target.tokens() + instructions
	random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(target.sat)))))
	var chosen []example
	for _, i := range random.Perm(len(p.examples)) {
		if e := p.examples[i]; e.tokens() <= tokens && e.sat != target.sat {
			chosen = append(chosen, e)
			tokens -= e.tokens()
		}
	}
	return chosen
}

// tokens is an estimate, since the API has no way to count them. Puzzles are
// dense in digits and punctuation, at a little over two bytes a token.
func (e example) tokens() int {
	const assertion = 16
	return (len(e.sat)+len(e.sol))/2 + assertion
}
