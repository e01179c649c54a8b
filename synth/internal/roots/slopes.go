package roots

import "github.com/p3synth/p3synth/internal/py/value"

// Differences takes finite differences. base holds some residuals, and nudged returns
// them again with one of the unknowns moved a step, or nil. The result has the change
// of each residual for each unknown. It has nil for an unknown that cannot move, and
// Fail for a residual that is missing on either side.
func Differences(m *value.Thread, base []value.Value, unknowns int, nudged func(unknown int) []value.Value) [][]value.Value {
	columns := make([][]value.Value, unknowns)
	for j := range columns {
		columns[j] = nudged(j)
		for i, moved := range columns[j] {
			columns[j][i] = value.Fail
			if moved.OK() && base[i].OK() {
				columns[j][i] = m.Sub(moved, base[i])
			}
		}
	}
	m.Clear()
	return columns
}
