package synthesis

const byEnumeration = "enumerate"

func (s *synthesizer) enumerate(budget int64) { s.spent += budget; s.exhausted = true }
