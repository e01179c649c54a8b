package syntax

// Displays of plain literals can be long, so they go from tokens to the tree without gpython.

// holdsData reports whether the bracket at open would be a display of literals.
func (s *source) holdsData(open int) bool {
	end := int(s.tokens[open].link)
	pairs := s.holdsPairs(open)
	for i := open + 1; i < end; i++ {
		i = s.skipDatum(i)
		if pairs {
			if !s.is(i, ":") {
				return false
			}
			i = s.skipDatum(i + 1)
		}
		if i != end && !s.is(i, ",") {
			return false
		}
	}
	return true
}

func (s *source) holdsPairs(open int) bool {
	return s.is(open, "{") && (s.is(open+1, "}") || s.is(s.skipDatum(open+1), ":"))
}

// skipDatum returns the token after the literal that starts at i, or -1 if none does.
func (s *source) skipDatum(i int) int {
	switch t := &s.tokens[i]; {
	case t.kind == numberToken || t.kind == constantToken || t.data:
		return s.next(i)
	case t.kind == stringToken:
		for s.tokens[i].kind == stringToken {
			i++
		}
		return i
	case t.text == "-" && s.tokens[i+1].kind == numberToken:
		return i + 2
	}
	return -1
}

// atom converts the name or the literal that starts at token i.
func (c *converter) atom(i int) Expr {
	t, pos := &c.tokens[i], c.pos(i)
	switch {
	case t.kind == numberToken:
		c.longDecimal = c.longDecimal || isLongDecimal(t.text)
		return &Const{pos, numberValue(t.text)}
	case t.kind == stringToken:
		return c.strings(i)
	case t.kind == constantToken:
		return &Const{pos, constantValue(t.text)}
	case t.data:
		return c.data(i)
	case t.text == "-":
		return &Unary{pos, Neg, c.atom(i + 1)}
	case t.text == "__debug__":
		return &Const{pos, true}
	}
	return c.name(i)
}

func (c *converter) data(open int) Expr {
	defer c.leave(c.enter(c.pos(open), 1))
	var items []Expr
	for i := open + 1; i < int(c.tokens[open].link); i = c.skipDatum(i) + 1 {
		items = append(items, c.atom(i))
	}
	if !c.holdsPairs(open) {
		return c.display(open, items)
	}
	dict := &Dict{Pos: c.pos(open)}
	for i := 0; i < len(items); i += 2 {
		dict.Keys, dict.Values = append(dict.Keys, items[i]), append(dict.Values, items[i+1])
	}
	return dict
}
