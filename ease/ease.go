package ease

// Linear moves at a steady speed.
func Linear(t float64) float64 { return in(linear, t) }

// InQuad speeds up, as the square of t.
func InQuad(t float64) float64 { return in(quad, t) }

// OutQuad slows down: it is [InQuad] in reverse.
func OutQuad(t float64) float64 { return out(quad, t) }

// InOutQuad speeds up as [InQuad] does, and then slows down.
func InOutQuad(t float64) float64 { return inOut(quad, t) }

// InCubic speeds up, as the cube of t.
func InCubic(t float64) float64 { return in(cubic, t) }

// OutCubic slows down: it is [InCubic] in reverse.
func OutCubic(t float64) float64 { return out(cubic, t) }

// InOutCubic speeds up as [InCubic] does, and then slows down.
func InOutCubic(t float64) float64 { return inOut(cubic, t) }

// InQuart speeds up, as the fourth power of t.
func InQuart(t float64) float64 { return in(quart, t) }

// OutQuart slows down: it is [InQuart] in reverse.
func OutQuart(t float64) float64 { return out(quart, t) }

// InOutQuart speeds up as [InQuart] does, and then slows down.
func InOutQuart(t float64) float64 { return inOut(quart, t) }

// InQuint speeds up, as the fifth power of t.
func InQuint(t float64) float64 { return in(quint, t) }

// OutQuint slows down: it is [InQuint] in reverse.
func OutQuint(t float64) float64 { return out(quint, t) }

// InOutQuint speeds up as [InQuint] does, and then slows down.
func InOutQuint(t float64) float64 { return inOut(quint, t) }

// InSine speeds up, along a quarter of a sine wave.
func InSine(t float64) float64 { return in(sine, t) }

// OutSine slows down: it is [InSine] in reverse.
func OutSine(t float64) float64 { return out(sine, t) }

// InOutSine speeds up as [InSine] does, and then slows down.
func InOutSine(t float64) float64 { return inOut(sine, t) }

// InExpo speeds up, doubling its speed in each tenth of the time.
func InExpo(t float64) float64 { return in(expo, t) }

// OutExpo slows down: it is [InExpo] in reverse.
func OutExpo(t float64) float64 { return out(expo, t) }

// InOutExpo speeds up as [InExpo] does, and then slows down.
func InOutExpo(t float64) float64 { return inOut(expo, t) }

// InCirc speeds up, along a quarter of a circle.
func InCirc(t float64) float64 { return in(circ, t) }

// OutCirc slows down: it is [InCirc] in reverse.
func OutCirc(t float64) float64 { return out(circ, t) }

// InOutCirc speeds up as [InCirc] does, and then slows down.
func InOutCirc(t float64) float64 { return inOut(circ, t) }

// InBack pulls back by a tenth of the way before it goes.
func InBack(t float64) float64 { return in(back, t) }

// OutBack goes a tenth of the way too far, and comes back.
func OutBack(t float64) float64 { return out(back, t) }

// InOutBack pulls back at the start, and goes too far at the end.
func InOutBack(t float64) float64 { return inOut(backHalf, t) }

// InElastic swings wider and wider around the start, and then goes.
func InElastic(t float64) float64 { return in(elastic, t) }

// OutElastic goes too far, and swings around the end as a spring does.
func OutElastic(t float64) float64 { return out(elastic, t) }

// InOutElastic swings around the start, and then around the end.
func InOutElastic(t float64) float64 { return inOut(elasticHalf, t) }

// InBounce bounces higher and higher off the start, and then goes.
func InBounce(t float64) float64 { return in(bounce, t) }

// OutBounce reaches the end, and bounces off it as a dropped ball does.
func OutBounce(t float64) float64 { return out(bounce, t) }

// InOutBounce bounces off the start, and then off the end.
func InOutBounce(t float64) float64 { return inOut(bounce, t) }
