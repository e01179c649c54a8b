package lib

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/p3synth/p3synth/internal/py/value"
)

const stateWords = 624

// A twister is the Mersenne Twister, MT19937. It renews each word as it is drawn, so a short run is cheap.
// Until the code seeds it any numbers will do, and they come from a generator that is quicker to start.
type twister struct {
	state [stateWords]uint32
	at    int
	spare Value // the second normal deviate of gauss's last pair

	unseeded bool
	quick    rand.PCG
}

// randomness is the state of the random module.
type randomness struct {
	shared twister  // behind the module's functions
	seeds  rand.PCG // one for each generator that the code does not seed
}

var (
	randomType   = &value.Type{Name: "Random", Module: "random."}
	twisters     = value.NewPool[twister]()
	randomStates = value.NewPool[randomness]()
	unkeyed      = sync.OnceValue(func() (r *twister) {
		r = new(twister)
		r.state[0] = 19650218
		for i := 1; i < stateWords; i++ {
			r.state[i] = 1812433253*(r.state[i-1]^r.state[i-1]>>30) + uint32(i)
		}
		return r
	})
	seededWithZero = sync.OnceValue(func() *twister {
		r := new(twister)
		r.seed([]uint32{0})
		return r
	})
)

func (*twister) Type() *value.Type { return randomType }

func randomnessOf(t *Thread) *randomness {
	if t.Random == nil {
		t.Charge(10)
		var entropy [2]uint64
		if t.Entropy != nil {
			entropy = t.Entropy()
		}
		module := randomStates.New(t)
		module.seeds.Seed(entropy[0], entropy[1])
		t.Random = module
		module.shared.unseed(t)
	}
	return t.Random.(*randomness)
}

// unseed starts r on a stream of its own.
func (r *twister) unseed(t *Thread) {
	t.Charge(6)
	seeds := &randomnessOf(t).seeds
	r.unseeded, r.spare = true, value.Fail
	r.quick.Seed(seeds.Uint64(), seeds.Uint64())
}

func (r *twister) seed(key []uint32) {
	*r = *unkeyed()
	i, j, last := 1, 0, r.state[0]
	rounds := max(stateWords, len(key))
	for k := range rounds + stateWords - 1 {
		last ^= last >> 30
		if k < rounds {
			last = (r.state[i] ^ last*1664525) + (key[j] + uint32(j))
		} else {
			last = (r.state[i] ^ last*1566083941) - uint32(i)
		}
		r.state[i] = last
		if i++; i == stateWords {
			i = 1
		}
		if j++; j == len(key) {
			j = 0
		}
	}
	r.state[0] = 1 << 31
}

// seedWith seeds r with the magnitude of n.
func (r *twister) seedWith(t *Thread, n *big.Int) {
	key := make([]uint32, 0, 4)
	t.Afford(n.BitLen() / 2)
	for i := 0; i == 0 || i < n.BitLen(); i += 32 {
		var word big.Word
		if n.Sign() != 0 {
			word = n.Bits()[i/bits.UintSize] >> (i % bits.UintSize)
		}
		key = append(key, uint32(word))
	}
	t.Charge(2*stateWords + 2*len(key))
	r.seed(key)
}

func (r *twister) next() uint32 {
	if r.unseeded {
		return uint32(r.quick.Uint64())
	}
	const offset = 397
	i, after, far := r.at, r.at+1, r.at+offset
	if after == stateWords {
		after = 0
	}
	if far >= stateWords {
		far -= stateWords
	}
	y := r.state[i]&(1<<31) | r.state[after]&(1<<31-1)
	y = r.state[far] ^ y>>1 ^ y&1*0x9908b0df
	r.state[i], r.at = y, after
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// float returns random().
func (r *twister) float() float64 {
	return float64(uint64(r.next()>>5)<<26|uint64(r.next()>>6)) / (1 << 53)
}

// word returns getrandbits(k) for 1 ≤ k ≤ 64.
func (r *twister) word(k int) uint64 {
	if k <= 32 {
		return uint64(r.next() >> (32 - k))
	}
	return uint64(r.next()) | uint64(r.next()>>(64-k))<<32
}

// bits returns getrandbits(k).
func (r *twister) bits(t *Thread, k int) Value {
	z := t.NewBig(k/bits.UintSize + 1)
	t.Charge(6 + k/16)
	words := z.Bits()
	for ; k > 0; k -= bits.UintSize {
		words = append(words, big.Word(r.word(min(k, bits.UintSize))))
	}
	return value.Big(z.SetBits(words))
}

// index returns a number from 0 up to the positive n.
func (r *twister) index(t *Thread, n int) int {
	for {
		t.Charge(4)
		if i := r.word(bits.Len(uint(n))); i < uint64(n) {
			return int(i)
		}
	}
}

// below is index for an int of any size.
func (r *twister) below(t *Thread, n Value) Value {
	if n.IsSmall() {
		return value.Int(r.index(t, int(n.Small())))
	}
	for {
		if i := r.bits(t, bitLength(n)); t.Less(i, n).IsTrue() {
			return i
		}
	}
}
