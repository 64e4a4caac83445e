package ease

// Reverse returns curve played backwards: 1 - curve(1-t). A nil curve is [Linear].
//
// Use it for the way back of a yoyo, which then passes each point as fast as the way out
// did. With the same curve both ways it does not, unless that is an InOut curve.
// Reverse([InQuad]) has the shape of [OutQuad].
func Reverse(curve func(float64) float64) func(float64) float64 {
	if curve == nil {
		return Linear
	}
	return func(t float64) float64 { return 1 - curve(1-t) }
}
